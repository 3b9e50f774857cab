// How clangd talks to the editor. LLVM installs no header for this interface,
// so its virtual functions stand here in the order that clangd has them.
#pragma once

#include "llvm/Support/JSON.h"

namespace cuda_tidy {

/// Takes the editor's messages. Returning false ends the session.
class Receiver {
public:
  virtual ~Receiver() = default;
  virtual bool onNotify(llvm::StringRef Method, llvm::json::Value Params) = 0;
  virtual bool onCall(llvm::StringRef Method, llvm::json::Value Params,
                      llvm::json::Value ID) = 0;
  virtual bool onReply(llvm::json::Value ID,
                       llvm::Expected<llvm::json::Value> Result) = 0;
};

/// Sends to the editor, from one thread at a time.
class Transport {
public:
  virtual ~Transport() = default;
  virtual void notify(llvm::StringRef Method, llvm::json::Value Params) = 0;
  virtual void call(llvm::StringRef Method, llvm::json::Value Params,
                    llvm::json::Value ID) = 0;
  virtual void reply(llvm::json::Value ID,
                     llvm::Expected<llvm::json::Value> Result) = 0;
  /// Hands each message to the receiver until the session ends.
  virtual llvm::Error loop(Receiver &) = 0;
};

} // namespace cuda_tidy
