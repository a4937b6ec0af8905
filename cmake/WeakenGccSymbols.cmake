# Copies the archive INPUT to OUTPUT, making its references to the symbols of CC1 weak.
#
# GCC binds all of a plugin's symbols as it loads it. In the wrong compiler some are missing, and
# the user would see "undefined symbol" before plugin_init could name the mismatch.

execute_process(COMMAND "${NM}" --dynamic --defined-only --format=posix "${CC1}"
  OUTPUT_VARIABLE symbols RESULT_VARIABLE status)
if(NOT status EQUAL 0)
  message(FATAL_ERROR "Cannot read the symbols of '${CC1}'. Install binutils and that compiler.")
endif()
string(REGEX REPLACE " [^\n]*" "" symbols "${symbols}")
# cc1 also exports part of the C++ library. Those references must stay strong, or the linker would
# not satisfy them.
string(REGEX REPLACE "\n(_Z(T[ISV]|GV|Z)?N?K?(S[abdiost]|[0-9]+__(gnu_|cxxabi))|_Z[dn][alw]|__cxa_|__gxx_)[^\n]*"
  "" symbols "\n${symbols}")
file(WRITE "${OUTPUT}.symbols" "${symbols}")
execute_process(COMMAND "${OBJCOPY}" "--weaken-symbols=${OUTPUT}.symbols" "${INPUT}" "${OUTPUT}"
  RESULT_VARIABLE status)
if(NOT status EQUAL 0)
  message(FATAL_ERROR "Cannot run objcopy ('${OBJCOPY}'). Install binutils.")
endif()
