subdir('shared')
subdir('home')
