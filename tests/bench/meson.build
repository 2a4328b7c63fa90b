executable('dfa_learners', 'dfa_learners.c', dependencies: support)
executable('echo', 'echo.c', dependencies: [common, dependency('libuv')])
executable('load', 'load.c', dependencies: common)
executable('restrict', 'restrict.c', dependencies: support)
