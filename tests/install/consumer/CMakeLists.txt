# A user's project. It fetches the library if REPOSITORY is given, and else finds it installed.
cmake_minimum_required(VERSION 3.16)
project(consumer C CXX)

if(REPOSITORY)
  include(FetchContent)
  FetchContent_Declare(stonegames GIT_REPOSITORY "${REPOSITORY}" GIT_TAG main)
  FetchContent_MakeAvailable(stonegames)
else()
  # A project that asks for an older release gets this one.
  find_package(stonegames 0.1 REQUIRED)
endif()

add_executable(c_static solvers.c)
add_executable(c_shared solvers.c)
add_executable(cpp_static solvers.cpp)
target_link_libraries(c_static PRIVATE stonegames::stonegames)
target_link_libraries(c_shared PRIVATE stonegames::shared)
target_link_libraries(cpp_static PRIVATE stonegames::stonegames)
