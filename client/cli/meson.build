# Each folder adds its files to `cli_sources` and its commands' names to `commands`.
cli_sources = files('args.c', 'help.c', 'main.c', 'options.c', 'output.c')
cli_deps = []
commands = []

subdir('learning')
subdir('hosting')
subdir('models')
subdir('minimize')
subdir('contest')
subdir('research')

command_list = ' '
foreach command : commands
  command_list += 'X(@0@) '.format(command)
endforeach
configure_file(output: 'command_list.h', configuration: {'SB_COMMANDS(X)': command_list})
