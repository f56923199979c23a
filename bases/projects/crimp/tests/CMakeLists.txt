find_path(CMOCKA_INCLUDE cmocka.h)
find_library(CMOCKA_LIB cmocka)
if(NOT CMOCKA_INCLUDE OR NOT CMOCKA_LIB)
	message(FATAL_ERROR "Install cmocka, or pass -DCRIMP_TESTS=OFF")
endif()

set(files test_basics.c test_inflate.c test_deflate.c test_wrappers.c
	test_tar.c test_text.c)

add_executable(crimp-test main.c ${files})
target_include_directories(crimp-test PRIVATE
	../src ${CMAKE_CURRENT_BINARY_DIR} ${CMOCKA_INCLUDE})
target_link_libraries(crimp-test crimp ${CMOCKA_LIB})

# CTest and main.c both take their list from the TEST lines, so that no test
# can be forgotten.
set(all "")
foreach(file ${files})
	set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
	file(STRINGS ${file} lines REGEX "^TEST\\(")
	foreach(line ${lines})
		string(REGEX REPLACE "TEST\\((.+), (.+)\\)" "\\1.\\2" name "${line}")
		add_test(NAME ${name} COMMAND crimp-test ${name})
		string(APPEND all "${line}\n")
	endforeach()
endforeach()
file(GENERATE OUTPUT ${CMAKE_CURRENT_BINARY_DIR}/all.inc CONTENT "${all}")
