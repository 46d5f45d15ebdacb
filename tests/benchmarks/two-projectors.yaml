# A venue for portalvj-bench: two blended projectors of 1920x1080, one of them pinned and curved.
version: 1
canvas: 3520x1080
outputs:
  - {name: left, crop: [0, 0, 0.5455, 1]}
  - name: right
    crop: [0.4545, 0, 0.5455, 1]
    corners: {top_right: [0.98, 0.01]}
    mesh: [[[0, 0], [0.5, 0.02], [1, 0]], [[0, 1], [0.5, 0.98], [1, 1]]]
blend_black: 0.03
