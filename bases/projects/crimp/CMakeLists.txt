cmake_minimum_required(VERSION 3.13)
project(crimp VERSION 1.0.0 LANGUAGES C)

option(CRIMP_TESTS "Build the tests, which need cmocka" ON)

set(CMAKE_C_STANDARD 99)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
if(CMAKE_C_COMPILER_ID MATCHES "GNU|Clang")
	add_compile_options(-Wall -Wextra -pedantic)
endif()

add_library(crimp
	src/base64.c src/base85.c src/deflate.c src/gzip.c src/huff.c
	src/inflate.c src/sum.c src/tar.c src/untar.c src/util.c src/zlib.c)
target_include_directories(crimp PUBLIC include)
set_target_properties(crimp PROPERTIES PUBLIC_HEADER include/crimp.h)

include(GNUInstallDirs)
install(TARGETS crimp
	ARCHIVE DESTINATION ${CMAKE_INSTALL_LIBDIR}
	LIBRARY DESTINATION ${CMAKE_INSTALL_LIBDIR}
	PUBLIC_HEADER DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})

if(CRIMP_TESTS)
	enable_testing()
	add_subdirectory(tests)
endif()
