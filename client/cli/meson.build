# Each folder names its `commands`, which are in NAME.c, and adds any other files to `cli_sources`.
cli_sources = files('args.c', 'help.c', 'main.c', 'options.c', 'output.c')
cli_deps = []
command_list = ''

headings = {
  'learning': 'Learning',
  'hosting': 'With a server',
  'serving': 'With a server',
  'models': 'Models',
  'minimize': 'Models',
  'contest': 'Contests',
  'classroom': 'Teaching',
  'research': 'Benchmarks',
}

foreach folder, heading : headings
  commands = []
  subdir(folder)
  foreach command : commands
    cli_sources += files(folder / command + '.c')
    command_list += 'X(@0@, "@1@") '.format(command, heading)
  endforeach
endforeach
configure_file(output: 'command_list.h', configuration: {'SB_COMMANDS(X)': command_list})
