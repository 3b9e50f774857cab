# Names of checks and fixes alone, for programs that do not link Clang.
add_library(CudaTidyRegistry OBJECT Registry.cpp)

file(GLOB sources CONFIGURE_DEPENDS *.cpp api/*.cpp syntax/*.cpp analysis/*.cpp
     queries/*.cpp fix/*.cpp symbols/*.cpp)
list(FILTER sources EXCLUDE REGEX "/Registry\\.cpp$")
add_library(CudaTidyChecks OBJECT ${sources})
target_precompile_headers(CudaTidyChecks PRIVATE
  <clang/AST/ASTContext.h>
  <clang/AST/ExprCXX.h>
  <clang/AST/StmtCXX.h>
  <clang/AST/Attr.h>
  <clang/Analysis/CFG.h>
  <clang/Lex/Lexer.h>
  <clang/Lex/Preprocessor.h>
  <llvm/Support/FormatVariadic.h>
  <llvm/Support/JSON.h>)

# Clang's symbols come from the clang-tidy that loads the plugin.
add_library(CudaTidy MODULE)
target_link_libraries(CudaTidy PRIVATE CudaTidyChecks CudaTidyRegistry)
