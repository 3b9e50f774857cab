#include "tool/compile/OptionsFile.h"
#include "tool/Text.h"
#include "tool/compile/NvccFlags.h"
#include "tool/compile/Paths.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/StringSaver.h"

using namespace llvm;

namespace cuda_tidy {
namespace {

constexpr unsigned MaxFilesInCommand = 256;
constexpr uint64_t MaxFileBytes = 16 << 20;

class Expander {
public:
  explicit Expander(StringRef Directory) : Directory(Directory) {}

  Error expand(ArrayRef<std::string> Arguments) {
    while (!Arguments.empty()) {
      std::vector<std::string> Files;
      size_t Used = readNvccOptionsFiles(Arguments, Files);
      if (StringRef Word = Arguments.front(); Word.consume_front("@"))
        Files.push_back(Word.str());
      else if (Used == 0)
        Words.push_back(Arguments.front());
      Arguments = Arguments.drop_front(std::max<size_t>(Used, 1));
      for (const std::string &File : Files)
        if (Error Failure = expandFile(absolutePath(File, Directory)))
          return Failure;
    }
    return Error::success();
  }

  std::vector<std::string> Words;

private:
  Error expandFile(const std::string &Path) {
    auto Refuse = [&](const Twine &Cause) {
      return createStringError("options file '" + Path + "': " + Cause);
    };
    if (is_contained(Open, Path))
      return Refuse("it names itself, directly or not");
    if (++FilesRead > MaxFilesInCommand)
      return Refuse("one command reads more than " + Twine(MaxFilesInCommand) +
                    " options files");
    sys::fs::file_status Status;
    if (std::error_code Failure = sys::fs::status(Path, Status))
      return Refuse(Failure.message());
    if (!sys::fs::is_regular_file(Status))
      return Refuse("not a regular file");
    if (Status.getSize() > MaxFileBytes)
      return Refuse("larger than " + Twine(MaxFileBytes >> 20) + " MiB");
    auto Buffer = MemoryBuffer::getFile(Path);
    if (!Buffer)
      return Refuse(Buffer.getError().message());
    StringRef Text = withoutByteOrderMark((*Buffer)->getBuffer());
    if (Text.contains('\0'))
      return Refuse("holds NUL bytes; save it as UTF-8 text");
    Open.push_back(Path);
    Error Failure = expand(splitArguments(Text));
    Open.pop_back();
    return Failure;
  }

  StringRef Directory;
  std::vector<std::string> Open;
  unsigned FilesRead = 0;
};

} // namespace

std::vector<std::string> splitArguments(StringRef Text) {
  BumpPtrAllocator Arena;
  StringSaver Saver(Arena);
  SmallVector<const char *> Words;
  cl::TokenizeGNUCommandLine(Text, Saver, Words);
  return {Words.begin(), Words.end()};
}

Expected<std::vector<std::string>>
expandOptionsFiles(ArrayRef<std::string> Arguments, StringRef Directory) {
  Expander Result(Directory);
  if (Error Failure = Result.expand(Arguments))
    return std::move(Failure);
  return std::move(Result.Words);
}

} // namespace cuda_tidy
