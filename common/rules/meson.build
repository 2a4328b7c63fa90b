common_sources += files('counts.c', 'json.c', 'rules.c')
