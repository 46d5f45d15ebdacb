# 1,024 portals, each a tenth of the screen high, for portalvj-bench.
version: 1
playlists:
  all: [../../sets/pictures/landscapes, ../../sets/pictures/nebulae, ../../sets/pictures/textures]
layers:
  - {name: row0, playlist: all, y: -0.90, x: -1.72, time_offset: 0, scale: 0.1, copies: 64, depth_ratio: 1, x_step: 0.054, item_step: 1}
  - {name: row1, playlist: all, y: -0.78, x: -1.70, time_offset: 1, scale: 0.1, copies: 64, depth_ratio: 1, x_step: 0.054, item_step: 1}
  - {name: row2, playlist: all, y: -0.66, x: -1.68, time_offset: 2, scale: 0.1, copies: 64, depth_ratio: 1, x_step: 0.054, item_step: 1}
  - {name: row3, playlist: all, y: -0.54, x: -1.72, time_offset: 3, scale: 0.1, copies: 64, depth_ratio: 1, x_step: 0.054, item_step: 1}
  - {name: row4, playlist: all, y: -0.42, x: -1.70, time_offset: 4, scale: 0.1, copies: 64, depth_ratio: 1, x_step: 0.054, item_step: 1}
  - {name: row5, playlist: all, y: -0.30, x: -1.68, time_offset: 5, scale: 0.1, copies: 64, depth_ratio: 1, x_step: 0.054, item_step: 1}
  - {name: row6, playlist: all, y: -0.18, x: -1.72, time_offset: 6, scale: 0.1, copies: 64, depth_ratio: 1, x_step: 0.054, item_step: 1}
  - {name: row7, playlist: all, y: -0.06, x: -1.70, time_offset: 7, scale: 0.1, copies: 64, depth_ratio: 1, x_step: 0.054, item_step: 1}
  - {name: row8, playlist: all, y: 0.06, x: -1.68, time_offset: 8, scale: 0.1, copies: 64, depth_ratio: 1, x_step: 0.054, item_step: 1}
  - {name: row9, playlist: all, y: 0.18, x: -1.72, time_offset: 9, scale: 0.1, copies: 64, depth_ratio: 1, x_step: 0.054, item_step: 1}
  - {name: row10, playlist: all, y: 0.30, x: -1.70, time_offset: 10, scale: 0.1, copies: 64, depth_ratio: 1, x_step: 0.054, item_step: 1}
  - {name: row11, playlist: all, y: 0.42, x: -1.68, time_offset: 11, scale: 0.1, copies: 64, depth_ratio: 1, x_step: 0.054, item_step: 1}
  - {name: row12, playlist: all, y: 0.54, x: -1.72, time_offset: 12, scale: 0.1, copies: 64, depth_ratio: 1, x_step: 0.054, item_step: 1}
  - {name: row13, playlist: all, y: 0.66, x: -1.70, time_offset: 13, scale: 0.1, copies: 64, depth_ratio: 1, x_step: 0.054, item_step: 1}
  - {name: row14, playlist: all, y: 0.78, x: -1.68, time_offset: 14, scale: 0.1, copies: 64, depth_ratio: 1, x_step: 0.054, item_step: 1}
  - {name: row15, playlist: all, y: 0.90, x: -1.72, time_offset: 15, scale: 0.1, copies: 64, depth_ratio: 1, x_step: 0.054, item_step: 1}
