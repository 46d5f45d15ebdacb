# The default keys. They are always loaded, and any other binding of the same key wins over them.
# Ctrl+Q ends the show; Escape never does.
version: 1
bindings:
  - {key: shift, to: /shift, mode: hold}

  # The whole picture.
  - {key: b, to: /master/blackout, mode: toggle}
  - {key: f, to: /master/freeze, mode: toggle}
  - {key: page_up, to: /master/level, step: 0.05}
  - {key: page_down, to: /master/level, step: -0.05}
  - {key: equal, to: /master/speed, step: 0.25}
  - {key: minus, to: /master/speed, step: -0.25}

  # The camera.
  - {key: left, to: /camera/x, step: -0.04}
  - {key: right, to: /camera/x, step: 0.04}
  - {key: up, to: /camera/y, step: 0.04}
  - {key: down, to: /camera/y, step: -0.04}
  - {key: home, to: /camera/x, value: 0, smooth: 400ms}
  - {key: home, to: /camera/y, value: 0, smooth: 400ms}

  - {key: period, to: /camera/fly, step: 0.25}
  - {key: comma, to: /camera/fly, step: -0.25}

  # The beat, and the scenes. Shift with F1 to F8 stores.
  - {key: space, to: /tempo/tap}
  - {key: enter, to: /tempo/downbeat}
  - {key: [f1, f2, f3, f4, f5, f6, f7, f8], when: {shift: false}, to: "/scene/#/recall"}
  - {key: [f1, f2, f3, f4, f5, f6, f7, f8], when: {shift: true}, to: /scene/store, value: "#"}
  - {key: o, to: /autopilot/on, mode: toggle}
  - {key: v, when: {shift: false}, to: /scene/forward}
  - {key: v, when: {shift: true}, to: /scene/back}

  # The cue and the mix. Z turns the layer keys, and the panel, to the cue.
  - {key: x, to: /cue/on, mode: toggle}
  - {key: z, to: /cue/controls, mode: toggle}
  - {key: g, to: /mix/go}
  - {key: left_bracket, to: /mix/fader, step: -0.0625}
  - {key: right_bracket, to: /mix/fader, step: 0.0625}

  # These raise the eight macros; with Shift they lower them.
  - {key: [r, t, y, u, h, j, k, l], when: {shift: false}, to: "/macro/#", step: 0.05}
  - {key: [r, t, y, u, h, j, k, l], when: {shift: true}, to: "/macro/#", step: -0.05}

  # 1 to 9 select a layer; with Shift they show or hide it.
  - {key: [1, 2, 3, 4, 5, 6, 7, 8, 9], when: {shift: false}, to: "/slot/#/select"}
  - {key: [1, 2, 3, 4, 5, 6, 7, 8, 9], when: {shift: true}, to: "/slot/#/visible", mode: toggle}
  - {key: tab, to: /selection/next}

  # The selected layer. The upper key of each pair raises, the lower one lowers.
  - {key: n, to: /selected/next}
  - {key: p, to: /selected/previous}
  - {key: i, to: /selected/invert, mode: toggle}
  - {key: c, to: /selected/shape, step: 1}
  - {key: m, to: /selected/blend, step: 1}
  - {key: q, to: /selected/size, step: 0.03}
  - {key: a, to: /selected/size, step: -0.03}
  - {key: w, to: /selected/wobble, step: 0.05}
  - {key: s, to: /selected/wobble, step: -0.05}
  - {key: e, to: /selected/opacity, step: 0.05}
  - {key: d, to: /selected/opacity, step: -0.05}

  # Acts, titles and the logo.
  - {key: f9, to: /act/previous}
  - {key: f10, to: /act/next}
  - {key: quote, when: {shift: false}, to: /title/next}
  - {key: quote, when: {shift: true}, to: /title/hide}
  - {key: backslash, to: /logo/on, mode: toggle}
  - {key: f11, to: /take/mark}

  # The next variation of the look, and the palettes.
  - {key: end, to: /master/vary}
  - {key: insert, to: /palette/previous}
  - {key: delete, to: /palette/next}

  # The number pad launches the act's first nine clips.
  - {key: [numpad1, numpad2, numpad3, numpad4, numpad5, numpad6, numpad7, numpad8, numpad9], to: /clip/launch, value: "#"}
  - {key: [numpad0, backspace], to: /clip/stop}

  # These hold the rack's first three effects: strobe, flash and invert. With Shift they latch them.
  - {key: [semicolon, slash, "0"], when: {shift: false}, to: "/rack/#/hold", mode: hold}
  - {key: [semicolon, slash, "0"], when: {shift: true}, to: "/rack/#/latch", mode: toggle}
