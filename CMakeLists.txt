cmake_minimum_required(VERSION 3.18)
project(tilefit LANGUAGES CXX)

option(TILEFIT_STRICT "Treat warnings as errors" OFF)
option(TILEFIT_SANITIZE "Build with the address and undefined-behaviour sanitizers" OFF)
option(TILEFIT_PORTABLE "Use only standard C++, with no builtins and no AVX2" OFF)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)

# Zig stands in where there is no compiler (scripts/build_backend.py), and so no archiver either.
if(CMAKE_CXX_COMPILER MATCHES "/zig$")
  set(CMAKE_CXX_ARCHIVE_CREATE "\"${CMAKE_CXX_COMPILER}\" ar qcs <TARGET> <OBJECTS>")
  set(CMAKE_CXX_ARCHIVE_APPEND "${CMAKE_CXX_ARCHIVE_CREATE}")
  set(CMAKE_CXX_ARCHIVE_FINISH "")
  set(CMAKE_LINK_DEPENDS_USE_LINKER OFF)
endif()

find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
execute_process(COMMAND "${Python_EXECUTABLE}" -m nanobind --cmake_dir
                OUTPUT_STRIP_TRAILING_WHITESPACE OUTPUT_VARIABLE nanobind_ROOT)
find_package(nanobind CONFIG REQUIRED)
find_package(Threads REQUIRED)

# The searches are a library of their own because nanobind compiles a module for size.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS kernel/*.cpp)
file(GLOB bindings CONFIGURE_DEPENDS kernel/bindings/*.cpp)
list(REMOVE_ITEM sources ${bindings})
add_library(searches STATIC ${sources})
target_include_directories(searches PUBLIC kernel)
target_link_libraries(searches PUBLIC Threads::Threads)
target_compile_definitions(searches PUBLIC $<$<BOOL:${TILEFIT_PORTABLE}>:TILEFIT_PORTABLE>)

if(MSVC)
  # The warnings left out are those for negating an unsigned number, and for narrowing.
  target_compile_options(searches PUBLIC /permissive- /utf-8 /bigobj /W3 /wd4146 /wd4244 /wd4267
                                         $<$<BOOL:${TILEFIT_STRICT}>:/WX>)
else()
  # Fusing a multiplication with an addition, as compilers do on ARM, changes the rounding, and
  # with it what a seed gives.
  target_compile_options(searches PUBLIC -ffp-contract=off -Wall -Wextra
                                         $<$<BOOL:${TILEFIT_STRICT}>:-Werror>)
  if(CMAKE_CXX_COMPILER_ID MATCHES "Clang")
    # The inner loops join tests with & on purpose, as && would be a branch.
    target_compile_options(searches PUBLIC -Wno-bitwise-instead-of-logical)
  endif()
  if(TILEFIT_SANITIZE)
    set(sanitizers -fsanitize=address,undefined -fno-sanitize-recover=all)
    target_compile_options(searches PRIVATE -Og -g1 PUBLIC ${sanitizers})
    target_compile_definitions(searches PUBLIC _GLIBCXX_ASSERTIONS TILEFIT_SANITIZE)
    target_link_options(searches PUBLIC ${sanitizers})
  endif()
endif()

nanobind_add_module(_kernel NB_SUPPRESS_WARNINGS ${bindings})
target_link_libraries(_kernel PRIVATE searches)
if(CMAKE_SYSTEM_NAME STREQUAL "Linux" AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND NOT TILEFIT_SANITIZE)
  # Loading the shared C++ library would add a millisecond or two to every command.
  target_link_options(_kernel PRIVATE -static-libstdc++ -static-libgcc LINKER:--exclude-libs,ALL)
elseif(MINGW)
  # Python does not look along PATH for the compiler's own libraries.
  target_link_options(_kernel PRIVATE -static)
endif()
install(TARGETS _kernel LIBRARY DESTINATION tilefit)
