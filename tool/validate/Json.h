// JSON forms that the manifest and the report share.
#pragma once

#include "tool/Text.h"
#include "tool/validate/Program.h"
#include "llvm/Support/JSON.h"

namespace cuda_tidy::validate {

inline llvm::json::Value toJSON(const Finding &F) {
  return llvm::json::Object{{"check", F.Check},
                            {"file", F.File},
                            {"line", F.Line},
                            {"message", F.Message},
                            {"hasFix", F.HasFix}};
}

} // namespace cuda_tidy::validate
