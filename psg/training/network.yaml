# A YOLO network for pages. Against yolo11n it starts at stride 4, uses plain bottlenecks with ReLU, and regresses
# box edges directly (reg_max 1): binned edges cannot reach across a page from the fine grid that a thin line needs.
nc: 5
reg_max: 1
activation: torch.nn.ReLU()
backbone:
  - [-1, 1, Conv, [24, 4, 4, 0]]
  - [-1, 1, Conv, [48, 3, 2]]
  - [-1, 1, Bottleneck, [48]] # 2: stride 8
  - [-1, 1, Conv, [96, 3, 2]]
  - [-1, 2, Bottleneck, [96]] # 4: stride 16
  - [-1, 1, Conv, [160, 3, 2]]
  - [-1, 2, Bottleneck, [160]]
  - [-1, 1, SPPF, [128, 5]]
  - [-1, 2, C2PSA, [128]] # 8: stride 32, with attention over the whole page
head:
  - [-1, 1, nn.Upsample, [None, 2, nearest]]
  - [[-1, 4], 1, Concat, [1]]
  - [-1, 1, Conv, [64, 1]]
  - [-1, 2, Bottleneck, [64]] # 12
  - [-1, 1, nn.Upsample, [None, 2, nearest]]
  - [[-1, 2], 1, Concat, [1]]
  - [-1, 1, Conv, [32, 1]] # 15
  - [[15, 12, 8], 1, Detect, [nc]]
