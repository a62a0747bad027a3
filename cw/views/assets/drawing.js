// The two canvases of the explorer: the graph, and the diagram of cluster sizes.

function surface(canvas) {
  const { width, height } = canvas.getBoundingClientRect();
  [canvas.width, canvas.height] = [width * devicePixelRatio, height * devicePixelRatio];
  const pen = canvas.getContext("2d");
  pen.scale(devicePixelRatio, devicePixelRatio);
  pen.font = "13px system-ui, sans-serif";
  return { pen, width, height };
}

export class GraphCanvas {
  view = { nodes: [], edges: [] };
  style = {};
  discs = [];

  constructor(canvas, onHover, onClick) {
    this.canvas = canvas;
    let dragged = 0;
    canvas.addEventListener("pointerdown", () => (dragged = 0));
    canvas.addEventListener("pointermove", (event) => {
      if (!event.buttons) return onHover(this.nodeAt(event), event);
      dragged += Math.hypot(event.movementX, event.movementY);
      this.pan = [this.pan[0] + event.movementX, this.pan[1] + event.movementY];
      this.draw();
    });
    canvas.addEventListener("pointerleave", () => onHover());
    canvas.addEventListener("click", (event) => dragged < 4 && this.nodeAt(event) && onClick(this.nodeAt(event), event));
    canvas.addEventListener("wheel", (event) => {
      event.preventDefault();
      const factor = Math.exp(-event.deltaY / 500);
      const pointer = [event.offsetX - canvas.clientWidth / 2, event.offsetY - canvas.clientHeight / 2];
      this.pan = this.pan.map((shift, axis) => pointer[axis] + (shift - pointer[axis]) * factor);
      this.zoom *= factor;
      this.draw();
    }, { passive: false });
    new ResizeObserver(() => this.draw()).observe(canvas);
  }

  show(view) {
    Object.assign(this, { view, zoom: 1, pan: [0, 0] });
  }

  nodeAt({ offsetX, offsetY }) {
    return this.discs.findLast(({ x, y, radius }) => Math.hypot(x - offsetX, y - offsetY) <= radius + 2)?.node;
  }

  draw(style = this.style) {
    this.style = style;
    const { pen, width, height } = surface(this.canvas);
    const { nodes, edges, focus } = this.view;
    if (!nodes.length) return;
    const [across, down] = ["x", "y"].map((axis) => {
      const ends = nodes.flatMap((node) => [node[axis] - (node.radius ?? 0), node[axis] + (node.radius ?? 0)]);
      return { middle: (Math.min(...ends) + Math.max(...ends)) / 2, span: Math.max(...ends) - Math.min(...ends) + 0.01 };
    });
    const fit = [(width - 160) / across.span, (height - 70) / down.span];
    // Plain nodes may spread over a wide window; discs of classes must keep their distances.
    const [scaleX, scaleY] = fit.map((scale) => this.zoom * (nodes[0].radius ? Math.min(...fit) : Math.min(scale, 2 * Math.min(...fit))));
    this.discs = nodes.map((node, number) => ({
      node,
      x: width / 2 + this.pan[0] + (node.x - across.middle) * scaleX,
      y: height / 2 + this.pan[1] + (node.y - down.middle) * scaleY,
      radius: node.radius ? (node.radius * scaleX * style.size) / 6 : style.size * (number === focus ? 1.8 : 1),
    }));

    pen.strokeStyle = "#d5d9df";
    for (const [a, b] of edges) {
      pen.moveTo(this.discs[a].x, this.discs[a].y);
      pen.lineTo(this.discs[b].x, this.discs[b].y);
    }
    pen.stroke();
    for (const { node, x, y, radius } of this.discs) {
      pen.beginPath();
      pen.arc(x, y, radius, 0, 2 * Math.PI);
      [pen.fillStyle, pen.strokeStyle] = [style.colour(node), "#fff"];
      pen.fill();
      pen.stroke();
    }
    if (style.labels) this.#label(pen);
  }

  // The most prominent nodes come first, and a label that would cover an earlier one waits for a closer zoom.
  #label(pen) {
    const taken = [];
    Object.assign(pen, { textAlign: "center", lineWidth: 3, lineJoin: "round", strokeStyle: "#fff", fillStyle: "#16191d" });
    for (const { node, x, y, radius } of this.discs) {
      const lines = node.members ? node.members.slice(0, Math.max(1, Math.min(5, Math.floor(radius / 14)))) : [node.name];
      const half = Math.max(...lines.map((line) => pen.measureText(line).width)) / 2 + 2;
      const top = node.members ? y - 7.5 * lines.length : y - radius - 15;
      const box = [x - half, top, x + half, top + 15 * lines.length];
      if (taken.some((other) => box[0] < other[2] && other[0] < box[2] && box[1] < other[3] && other[1] < box[3])) continue;
      taken.push(box);
      lines.forEach((line, row) => {
        pen.strokeText(line, x, top + 12 + 15 * row);
        pen.fillText(line, x, top + 12 + 15 * row);
      });
    }
  }
}

export function drawSizes(canvas, results, colours) {
  const { pen, width, height } = surface(canvas);
  const ranks = Math.max(10, ...results.map(({ sizes }) => sizes.length));
  const largest = Math.max(10, ...results.map(({ sizes }) => sizes[0] ?? 1));
  const x = (rank) => 50 + ((width - 70) * Math.log(rank)) / Math.log(ranks);
  const y = (size) => height - 22 - ((height - 34) * Math.log(size)) / Math.log(largest);
  Object.assign(pen, { font: "11px system-ui, sans-serif", fillStyle: "#59606b" });
  for (let tick = 1; tick <= Math.max(ranks, largest); tick *= 10) {
    pen.textAlign = "center";
    if (tick <= ranks) pen.fillText(tick.toLocaleString("en"), x(tick), height - 6);
    pen.textAlign = "right";
    if (tick <= largest) pen.fillText(tick.toLocaleString("en"), 43, y(tick) + 4);
  }
  results.forEach(({ sizes }, number) => {
    pen.beginPath();
    if (sizes.length) pen.arc(x(1), y(sizes[0]), 2, 0, 2 * Math.PI);
    sizes.forEach((size, rank) => size && pen.lineTo(x(rank + 1), y(size)));
    Object.assign(pen, { strokeStyle: colours[number % colours.length], lineWidth: 2 });
    pen.stroke();
  });
}
