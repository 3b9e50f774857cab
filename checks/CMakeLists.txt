# Names of checks and fixes alone, for programs that do not link Clang.
add_library(CudaTidyRegistry OBJECT Registry.cpp)
target_include_directories(CudaTidyRegistry PRIVATE ${PROJECT_SOURCE_DIR})

# A layer cannot name the source tree. It includes through a folder of links to itself and to the
# layers that it uses, so an include that runs upward or sideways does not compile.
get_directory_property(includes INCLUDE_DIRECTORIES)
list(REMOVE_ITEM includes ${PROJECT_SOURCE_DIR})
set_directory_properties(PROPERTIES INCLUDE_DIRECTORIES "${includes}")

add_library(CudaTidyChecks INTERFACE)

# add_layer(TARGET FOLDER [USES TARGET...] [SHOWS FILE...] [LIKE TARGET])
# LIKE names the target whose precompiled header serves this one too.
function(add_layer target folder)
  cmake_parse_arguments(PARSE_ARGV 2 layer "" LIKE "USES;SHOWS")
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  add_library(${target} OBJECT ${sources})
  set(view ${CMAKE_CURRENT_BINARY_DIR}/layers/${folder})
  file(MAKE_DIRECTORY ${view}/checks)
  foreach(shown IN LISTS folder layer_SHOWS)
    file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/${shown} ${view}/checks/${shown} SYMBOLIC)
  endforeach()
  target_include_directories(${target} PUBLIC ${view})
  target_link_libraries(${target} PUBLIC ${layer_USES})
  if(layer_LIKE)
    target_precompile_headers(${target} REUSE_FROM ${layer_LIKE})
  endif()
  target_sources(CudaTidyChecks INTERFACE $<TARGET_OBJECTS:${target}>)
endfunction()

add_layer(CudaTidyIR ir SHOWS Checks.def FrontEnd.h Registry.h)
add_layer(CudaTidyModels models USES CudaTidyIR)
# The models of libraries are built in.
file(GLOB libraries CONFIGURE_DEPENDS models/libraries/*.yaml)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${libraries})
set(entries "")
foreach(library IN LISTS libraries)
  get_filename_component(prefix ${library} NAME_WE)
  file(READ ${library} text)
  string(APPEND entries "{\"${prefix}\", R\"yaml(${text})yaml\"},\n")
endforeach()
file(CONFIGURE OUTPUT embedded/Libraries.inc CONTENT "@entries@" @ONLY)
target_include_directories(CudaTidyModels SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/embedded)
add_layer(CudaTidyVerdict verdict USES CudaTidyIR)
find_path(Z3_INCLUDE_DIR z3.h REQUIRED)
find_library(Z3_LIBRARY z3 REQUIRED)
target_include_directories(CudaTidyVerdict SYSTEM PRIVATE ${Z3_INCLUDE_DIR})
target_link_libraries(CudaTidyChecks INTERFACE ${Z3_LIBRARY})
add_layer(CudaTidySyntax syntax USES CudaTidyModels)
target_precompile_headers(CudaTidySyntax PRIVATE
  <clang/AST/ASTContext.h>
  <clang/AST/ExprCXX.h>
  <clang/AST/StmtCXX.h>
  <clang/AST/Attr.h>
  <clang/ASTMatchers/ASTMatchers.h>
  <clang/Analysis/CFG.h>
  <clang/Lex/Lexer.h>
  <clang/Lex/Preprocessor.h>
  <llvm/Support/FormatVariadic.h>
  <llvm/Support/JSON.h>)
add_layer(CudaTidyEngine engine USES CudaTidySyntax LIKE CudaTidySyntax)
add_layer(CudaTidyQueries queries USES CudaTidySyntax CudaTidyVerdict LIKE CudaTidySyntax)
add_layer(CudaTidyEdit edit USES CudaTidyQueries LIKE CudaTidySyntax)

# The families of checks, which do not see each other.
foreach(family Errors Kernels Lifetimes Order Pointers Sizes Symbols Torch)
  string(TOLOWER ${family} folder)
  add_layer(CudaTidy${family} ${folder} USES CudaTidyEdit LIKE CudaTidySyntax)
endforeach()

add_layer(CudaTidyModule module USES CudaTidyEngine CudaTidyQueries LIKE CudaTidySyntax)

# Clang's symbols come from the clang-tidy that loads the plugin.
add_library(CudaTidy MODULE)
target_link_libraries(CudaTidy PRIVATE CudaTidyChecks CudaTidyRegistry)
