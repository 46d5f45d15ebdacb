# The Simple layout of TouchOSC Mk1. Play with: portalvj play --lan --mapping touchosc-mk1
version: 1
bindings:
  # Page 1: four layers and the master level.
  - {osc: [/1/fader1, /1/fader2, /1/fader3, /1/fader4], to: "/slot/#/opacity", smooth: 40ms}
  - {osc: [/1/toggle1, /1/toggle2, /1/toggle3, /1/toggle4], to: "/slot/#/visible"}
  - {osc: /1/fader5, to: /master/level, smooth: 40ms}

  # Page 2, from the bottom row: select a layer, its next picture, scenes 5 to 8, then scenes 1 to 4.
  - {osc: [/2/push1, /2/push2, /2/push3, /2/push4], to: "/slot/#/select"}
  - {osc: [/2/push5, /2/push6, /2/push7, /2/push8], to: "/slot/#/next"}
  - {osc: [/2/push13, /2/push14, /2/push15, /2/push16, /2/push9, /2/push10, /2/push11, /2/push12], to: "/scene/#/recall"}
  - {osc: /2/toggle1, to: /master/blackout}
  - {osc: /2/toggle2, to: /master/freeze}
  - {osc: /2/toggle3, to: /autopilot/on}
  - {osc: /2/toggle4, to: /tempo/tap}   # This and the next line make every touch a tap, on or off.
  - {osc: /2/toggle4, from: [1, 0], to: /tempo/tap}

  # Page 3: the pad moves the camera. With the first toggle on, it shapes the selected layer.
  - {osc: /3/toggle1, to: /shift}
  - {osc: /3/toggle2, to: /selected/invert}
  - {osc: /3/toggle3, to: /selected/shape}
  - {osc: /3/toggle4, to: /selected/solo}
  # If the pad's axes come out swapped or backwards, swap the addresses or add `from: [1, 0]`.
  - {osc: /3/xy, when: {shift: false}, to: [/camera/x, /camera/y], smooth: 80ms}
  - {osc: /3/xy, when: {shift: true}, to: [/selected/size, /selected/wobble], smooth: 80ms}

  # Page 4: two lines of the grid show eight layers and make them solo.
  - {osc: [/4/multitoggle/1/1, /4/multitoggle/1/2, /4/multitoggle/1/3, /4/multitoggle/1/4, /4/multitoggle/1/5, /4/multitoggle/1/6, /4/multitoggle/1/7, /4/multitoggle/1/8], to: "/slot/#/visible"}
  - {osc: [/4/multitoggle/2/1, /4/multitoggle/2/2, /4/multitoggle/2/3, /4/multitoggle/2/4, /4/multitoggle/2/5, /4/multitoggle/2/6, /4/multitoggle/2/7, /4/multitoggle/2/8], to: "/slot/#/solo"}
