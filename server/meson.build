# Each folder adds to these lists.
server_sources = []
server_deps = []
extensions = []

subdir('contest')
subdir('classroom')
subdir('web')
subdir('http')
