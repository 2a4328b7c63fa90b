commands += ['learn', 'play', 'algorithms']
cli_sources += files(
  'explain.c', 'game.c', 'game_edits.c', 'grid.c', 'lifeboat.c', 'progress.c', 'prompt.c', 'run.c', 'summary.c')
cli_deps += dependency('libedit')
