#include "tool/driver/LeadingIncludes.h"
#include "tool/Text.h"

using namespace llvm;

namespace cuda_tidy {
namespace {

StringRef restOfLine(StringRef Text) {
  return Text.take_front(Text.find_first_of("\r\n"));
}

/// Stops early at a comment in which a line might be spliced.
StringRef skipComments(StringRef Text) {
  for (;;) {
    Text = Text.ltrim();
    StringRef Comment;
    if (Text.starts_with("//"))
      Comment = restOfLine(Text);
    else if (size_t End =
                 Text.starts_with("/*") ? Text.find("*/", 2) : StringRef::npos;
             End != StringRef::npos)
      Comment = Text.take_front(End + 2);
    if (Comment.empty() || Comment.contains("*\\") || Comment.contains("?/") ||
        Comment.rtrim().ends_with("\\"))
      return Text;
    Text = Text.drop_front(Comment.size());
  }
}

} // namespace

std::vector<LeadingInclude> leadingIncludes(StringRef Source) {
  std::vector<LeadingInclude> Includes;
  StringRef Rest = withoutByteOrderMark(Source);
  auto Consume = [&](StringRef Token) {
    Rest = Rest.ltrim(" \t");
    return Rest.consume_front(Token);
  };
  for (;;) {
    Rest = skipComments(Rest);
    if (!Consume("#") || !Consume("include") || !Consume("<"))
      return Includes;
    StringRef Line = restOfLine(Rest);
    auto [Name, After] = Line.split('>');
    After = After.trim();
    bool EndsLine =
        After.empty() || After.starts_with("//") ||
        (After.starts_with("/*") && After.find("*/", 2) == After.size() - 2);
    if (Name == Line || !EndsLine)
      return Includes;
    Rest = Rest.drop_front(Name.size() + 1);
    Includes.push_back({Name, Source.size() - Rest.size()});
  }
}

} // namespace cuda_tidy
