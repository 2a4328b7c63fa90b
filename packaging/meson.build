completions = get_option('datadir') / 'bash-completion/completions'
custom_target('manual',
  command: [find_program('python3'), files('manual.py'), sibyl, sibyld, '@OUTDIR@'],
  output: ['sibyl.1', 'sibyld.8', 'sibyl', 'commands.md'],
  install: true,
  install_dir: [get_option('mandir') / 'man1', get_option('mandir') / 'man8', completions, false])
install_symlink('sibyld', pointing_to: 'sibyl', install_dir: completions)

configure_file(input: 'sibyld.service.in', output: 'sibyld.service',
  configuration: {'bindir': get_option('prefix') / get_option('bindir')},
  install_dir: 'lib/systemd/system')
