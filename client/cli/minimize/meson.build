commands += ['minimize']
