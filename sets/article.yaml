# Lesson 1: one portal, black fog on white. Every value that is left out has its default;
# `portalvj list parameters article` shows them all.
version: 1

master:
  background: "#ffffff"   # The quotes matter: to YAML, a bare # starts a comment.

layers:
  - name: portal          # Its addresses are /layer/portal/size and so on.
    image: pictures/landscapes/dusk.jpg   # Relative to this file.
    scale: 0.75           # At 1 the picture is exactly as high as the output.

    size: 0.8             # The window, as a share of the picture.
    radius: 0.25          # Its corners.
    wobble: 0.35          # How far the noise tears its edge.
    noise_scale: 1        # Higher is finer.
    inner_fade: -0.08     # The picture fades between these two distances from the edge.
    outer_fade: 0.04

    fog_color: "#000000"
    fog_density: 1
    outer_edge: 0.35      # How far out the fog reaches.
    pad: 0.5              # Room for it. Raise this when the fog meets a straight edge.
    speed: 1              # 0 is a still.
