# A lighting desk plays the show as a fixture of 24 channels. The venue's `desk` says where it is patched:
# portalvj play --mapping desk --venue club.yaml --lan
# The manual's page on lights has this chart for printing.
version: 1
bindings:
  - {dmx: 1, to: /master/level}
  - {dmx: 2, to: /master/blackout}

  # The channel's value is the number, and 0 leaves things as they are.
  - {dmx: 3, to: /act/start, range: [0, 255]}
  - {dmx: 4, to: /scene/recall, range: [0, 255]}
  - {dmx: 5, to: /palette/choose, range: [0, 255]}

  - {dmx: [6, 7, 8, 9, 10, 11, 12, 13], to: "/macro/#"}
  - {dmx: [14, 15, 16, 17, 18, 19, 20, 21], to: "/rack/#/mix"}

  - {dmx: 22, to: /master/freeze}
  - {dmx: 23, to: /tempo/tap}
  # The other way round, so that a desk at rest leaves the venue's lights on.
  - {dmx: 24, to: /master/lights, range: [1, 0]}
