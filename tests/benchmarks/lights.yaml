# 32 universes: 31 of pixel strips, and one of washes. They go no further than this machine.
version: 1
lights:
  - {protocol: artnet, to: 127.0.0.1, pixels: 2720, line: [[0, 0], [1, 1]]}
  - {protocol: sacn, to: 127.0.0.1, pixels: 2550, line: [[0, 1], [1, 0]]}
  - {protocol: sacn, to: 127.0.0.1, universe: 16, address: 1, channels: rgbw, area: [0, 0, 0.125, 1]}
  - {protocol: sacn, to: 127.0.0.1, universe: 16, address: 5, channels: rgbw, area: [0.125, 0, 0.125, 1]}
  - {protocol: sacn, to: 127.0.0.1, universe: 16, address: 9, channels: rgbw, area: [0.25, 0, 0.125, 1]}
  - {protocol: sacn, to: 127.0.0.1, universe: 16, address: 13, channels: rgbw, area: [0.375, 0, 0.125, 1]}
  - {protocol: sacn, to: 127.0.0.1, universe: 16, address: 17, channels: rgbw, area: [0.5, 0, 0.125, 1]}
  - {protocol: sacn, to: 127.0.0.1, universe: 16, address: 21, channels: rgbw, area: [0.625, 0, 0.125, 1]}
  - {protocol: sacn, to: 127.0.0.1, universe: 16, address: 25, channels: rgbw, area: [0.75, 0, 0.125, 1]}
  - {protocol: sacn, to: 127.0.0.1, universe: 16, address: 29, channels: rgbw, area: [0.875, 0, 0.125, 1]}
