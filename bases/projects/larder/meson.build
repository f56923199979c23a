project('larder', 'c',
    version: '1.0.0',
    license: 'Apache-2.0',
    default_options: ['c_std=c11', 'warning_level=2', 'default_library=static'])

public_headers = include_directories('include')

larder = library('larder',
    'src/common.c',
    'src/cursor.c',
    'src/database.c',
    'src/file_storage.c',
    'src/integrity.c',
    'src/log.c',
    'src/memory_storage.c',
    'src/node.c',
    'src/pager.c',
    'src/space.c',
    'src/tree.c',
    'src/tuple.c',
    include_directories: public_headers,
    install: true)
install_headers('include/larder.h')

larder_dep = declare_dependency(link_with: larder, include_directories: public_headers)

cmocka = dependency('cmocka', required: false)
if cmocka.found()
    test('larder', executable('larder-tests',
        'tests/main.c',
        'tests/support.c',
        'tests/test_cursor.c',
        'tests/test_integrity.c',
        'tests/test_recovery.c',
        'tests/test_storage.c',
        'tests/test_transaction.c',
        'tests/test_tree.c',
        'tests/test_tuple.c',
        include_directories: include_directories('src'),
        dependencies: [larder_dep, cmocka]))
endif
