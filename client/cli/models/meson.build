commands += ['convert', 'inspect']
