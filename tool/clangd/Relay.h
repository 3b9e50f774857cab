// Stands between clangd and the editor. It follows the open files, has them
// linted, and adds the findings and their fixes to what clangd says.
#pragma once

#include "tool/clangd/Document.h"
#include "tool/clangd/LintQueue.h"
#include "tool/clangd/Transport.h"

namespace cuda_tidy {

class Relay : public Transport, private Receiver {
public:
  /// Program is cuda-tidy's path, and the options that hold for the session.
  explicit Relay(std::vector<std::string> Program)
      : Program(std::move(Program)) {}

  /// Must be set before clangd starts, which then uses it from any thread.
  static Relay *&current();

  void connect(Transport &ToEditor) { Editor = &ToEditor; }

  /// Lets a hook record what clangd found out for a file, if that is open.
  void updateSettings(llvm::StringRef File,
                      llvm::function_ref<void(FileSettings &)> Update);

  void notify(llvm::StringRef Method, llvm::json::Value Params) override;
  void call(llvm::StringRef Method, llvm::json::Value Params,
            llvm::json::Value ID) override;
  void reply(llvm::json::Value ID,
             llvm::Expected<llvm::json::Value> Result) override;
  llvm::Error loop(Receiver &Server) override;

private:
  bool onNotify(llvm::StringRef Method, llvm::json::Value Params) override;
  bool onCall(llvm::StringRef Method, llvm::json::Value Params,
              llvm::json::Value ID) override;
  bool onReply(llvm::json::Value ID,
               llvm::Expected<llvm::json::Value> Result) override;

  void follow(llvm::StringRef Method, const llvm::json::Object &Params);
  void readCapabilities(const llvm::json::Object &Params);
  void schedule(const std::string &Path, Document &Open,
                std::chrono::milliseconds Delay = {});
  void publish(const Document &Open);

  const std::vector<std::string> Program;
  Transport *Editor = nullptr;
  Receiver *Clangd = nullptr;

  /// For all below, and for sending.
  std::mutex Guard;
  Capabilities Session;
  std::map<std::string, Document, std::less<>> Documents;
  struct ActionRequest {
    llvm::json::Value ID;
    std::string Path;
    llvm::json::Value Version;
    llvm::json::Object Params;
  };
  std::vector<ActionRequest> Unanswered;
  LintQueue Queue;
};

} // namespace cuda_tidy
