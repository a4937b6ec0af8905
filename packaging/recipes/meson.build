# meson setup build -Dbuildtype=release -Db_lto=true    (Meson uses ccache if it is installed)

project('hello', 'c')

cc = meson.get_compiler('c')
specs = run_command(cc.cmd_array(), '-print-file-name=snug.specs', check: true).stdout().strip()
snug = declare_dependency(compile_args: '-specs=' + specs, link_args: '-specs=' + specs)

executable('hello', 'hello.c', dependencies: snug)
