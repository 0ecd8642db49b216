cmake_minimum_required(VERSION 3.18)
project(tilefit LANGUAGES CXX)

option(TILEFIT_STRICT "Treat warnings as errors" OFF)
option(TILEFIT_SANITIZE "Build with the address and undefined-behaviour sanitizers" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)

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
target_compile_options(searches PUBLIC -Wall -Wextra $<$<BOOL:${TILEFIT_STRICT}>:-Werror>)

if(TILEFIT_SANITIZE)
  set(sanitizers -fsanitize=address,undefined -fno-sanitize-recover=all)
  target_compile_options(searches PRIVATE -Og -g1 PUBLIC ${sanitizers})
  target_compile_definitions(searches PUBLIC _GLIBCXX_ASSERTIONS)
  target_link_options(searches PUBLIC ${sanitizers})
else()
  target_compile_options(searches PRIVATE -O3)
endif()

nanobind_add_module(_kernel NB_SUPPRESS_WARNINGS ${bindings})
target_link_libraries(_kernel PRIVATE searches)
if(CMAKE_SYSTEM_NAME STREQUAL "Linux" AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND NOT TILEFIT_SANITIZE)
  # Loading the shared C++ library would add a millisecond or two to every command.
  target_link_options(_kernel PRIVATE -static-libstdc++ -static-libgcc LINKER:--exclude-libs,ALL)
endif()
install(TARGETS _kernel LIBRARY DESTINATION tilefit)
