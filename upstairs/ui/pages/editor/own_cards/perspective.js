// A card as a camera has seen it. A point is [x, y] in the photo's pixels. Corners run clockwise from the card's top left.

const SHORTEST_SIDE_PX = 12;
const LEAST_SINE = 0.2;
/** The focal length of a phone's main camera, as a share of the picture's diagonal. */
const FOCAL_LENGTH = 0.6;
/** How much a card's being higher than wide counts against its pointing the expected way. */
const WEIGHT_OF_SHAPE = 3;

const minus = ([x, y], [otherX, otherY]) => [x - otherX, y - otherY];
const distance = (one, other) => Math.hypot(...minus(one, other));
const middleOf = (points) => [0, 1].map((axis) => points.reduce((sum, point) => sum + point[axis], 0) / points.length);
/** The same corners, beginning with another. */
const turned = (corners, quarters) => corners.map((_corner, index) => corners[(index + quarters) % 4]);

/** Whether these are four points in clockwise order that a rectangle can look like. */
function isCard(corners) {
  const turnsRight = (corner, index) => {
    const [out, back] = [1, 3].map((step) => minus(corners[(index + step) % 4], corner));
    const sine = (out[0] * back[1] - out[1] * back[0]) / Math.hypot(...out) / Math.hypot(...back);
    return Math.hypot(...out) >= SHORTEST_SIDE_PX && sine > LEAST_SINE;
  };
  return corners.length === 4 && corners.every(turnsRight);
}

/** The card's top and left edge in homogeneous coordinates. With its top left corner they make up the homography. */
function edgesOf([[x0, y0], [x1, y1], [x2, y2], [x3, y3]]) {
  const [skewX, skewY] = [x0 - x1 + x2 - x3, y0 - y1 + y2 - y3];
  const determinant = (x1 - x2) * (y3 - y2) - (x3 - x2) * (y1 - y2);
  const acrossW = (skewX * (y3 - y2) - skewY * (x3 - x2)) / determinant;
  const downW = (skewY * (x1 - x2) - skewX * (y1 - y2)) / determinant;
  return [
    [x1 - x0 + acrossW * x1, y1 - y0 + acrossW * y1, acrossW],
    [x3 - x0 + downW * x3, y3 - y0 + downW * y3, downW],
  ];
}

/** Returns a function from a place on the card, as fractions of its width and height, to the point in the photo. */
function projection(corners) {
  const [[acrossX, acrossY, acrossW], [downX, downY, downW]] = edgesOf(corners);
  const [x, y] = corners[0];
  return (across, down) => {
    const w = 1 + acrossW * across + downW * down;
    return [(x + acrossX * across + downX * down) / w, (y + acrossY * across + downY * down) / w];
  };
}

/** The direction in which the card's top lies, as an angle. */
function headingOf(corners) {
  const [x, y] = minus(middleOf(corners.slice(0, 2)), middleOf(corners.slice(2)));
  return Math.atan2(y, x);
}

/** The real card's height over its width. Seen at an angle, its long side may look the shorter. */
function tallness(corners, { width, height }) {
  const focalLength = FOCAL_LENGTH * Math.hypot(width, height);
  const [across, down] = edgesOf(corners).map(([x, y, w]) => Math.hypot(x - (w * width) / 2, y - (w * height) / 2, w * focalLength));
  return down / across;
}

/** Four points in any order as a card's corners: higher than wide, with the top as near to `heading` as that allows. */
function arranged(points, heading, photo) {
  const middle = middleOf(points);
  const angle = (point) => Math.atan2(...minus(point, middle).reverse());
  const clockwise = [...points].sort((one, other) => angle(one) - angle(other));
  if (!isCard(clockwise)) return points;
  const merit = (corners) => Math.cos(headingOf(corners) - heading) + WEIGHT_OF_SHAPE * Math.log(tallness(corners, photo));
  return [0, 1, 2, 3].map((quarters) => turned(clockwise, quarters)).sort((one, other) => merit(other) - merit(one))[0];
}

/** Fill a canvas with the card as seen from straight above. What the photo has cut off stays transparent. */
function straighten(photo, corners, canvas) {
  const { width, height, data: source } = photo.getContext("2d").getImageData(0, 0, photo.width, photo.height);
  const [project, picture] = [projection(corners), new ImageData(canvas.width, canvas.height)];
  const { width: columns, height: rows, data: target } = picture;
  for (let pixel = 0; pixel < columns * rows; pixel++) {
    const point = project(((pixel % columns) + 0.5) / columns, (Math.floor(pixel / columns) + 0.5) / rows);
    const x = point[0] - 0.5;
    const y = point[1] - 0.5;
    if (x < 0 || y < 0 || x >= width - 1 || y >= height - 1) continue;
    // Blend the four pixels round the point.
    const first = 4 * (Math.floor(y) * width + Math.floor(x));
    const right = x - Math.floor(x);
    const down = y - Math.floor(y);
    for (let channel = 0; channel < 4; channel++) {
      const upper = source[first + channel] * (1 - right) + source[first + channel + 4] * right;
      const lower = source[first + channel + 4 * width] * (1 - right) + source[first + channel + 4 * width + 4] * right;
      target[4 * pixel + channel] = upper * (1 - down) + lower * down;
    }
  }
  canvas.getContext("2d").putImageData(picture, 0, 0);
}
