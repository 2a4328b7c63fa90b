executable('dfa_learners', 'dfa_learners.c', dependencies: support)
