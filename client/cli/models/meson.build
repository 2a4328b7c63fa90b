commands += ['catalogue', 'convert', 'equal', 'inspect']
