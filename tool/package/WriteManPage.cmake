# cmake -DPROGRAM=… -DVERSION=… -DOUTPUT=… -P WriteManPage.cmake
# Fills cuda-tidy.1.in with the options and checks that the program lists.

function(ask result)
  execute_process(COMMAND ${PROGRAM} ${ARGN} OUTPUT_VARIABLE text COMMAND_ERROR_IS_FATAL ANY)
  string(REPLACE "\\" "\\e" text "${text}")
  set(${result} "${text}" PARENT_SCOPE)
endfunction()

ask(OPTIONS --help)
string(REGEX REPLACE "^.*\nOPTIONS:\n" "" OPTIONS "${OPTIONS}")
string(REGEX REPLACE "\n([A-Z][^\n]*):\n" "\n.SS \\1" OPTIONS "${OPTIONS}")
string(REGEX REPLACE "\n +=([a-z]+) +- +" "\n.br\n\\\\fB\\1\\\\fP: " OPTIONS "${OPTIONS}")
string(REGEX REPLACE "\n  (-[^ ]+( <[^>]+>)?) +- " "\n.TP\n.B \\1\n" OPTIONS "${OPTIONS}")

ask(CHECKS --list-checks --checks=* --config-file=/dev/null)
string(REPLACE "Enabled checks:" "" CHECKS "${CHECKS}")
string(REGEX REPLACE "\n +([^ ]+) +" "\n.TP\n.B \\1\n" CHECKS "${CHECKS}")

foreach(section OPTIONS CHECKS)
  string(REGEX REPLACE "\n+" "\n" ${section} "${${section}}")
  string(REPLACE "-" "\\-" ${section} "${${section}}")
  string(STRIP "${${section}}" ${section})
endforeach()
configure_file(${CMAKE_CURRENT_LIST_DIR}/cuda-tidy.1.in ${OUTPUT} @ONLY)
file(TOUCH ${OUTPUT})
