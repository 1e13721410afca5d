import { SPACING } from "./graph_layout";

export const COLOURS = { semantic: "#714b9f", episodic: "#0a8f8f", working: "#e08a00", archive: "#9aa0a6" };
const [MIN_ZOOM, MAX_ZOOM] = [0.01, 8];
const [MAX_LABELS, MAX_LINES] = [120, 3000];

/** Draws what is in view, at most once a frame. */
export class GraphCanvas {
    constructor(canvas, nodes, links, discs) {
        Object.assign(this, { canvas, nodes, links, discs, x: 0, y: 0, zoom: 1, selected: null, found: null });
    }

    fit(nodes = this.nodes) {
        const span = (axis) => {
            const values = nodes.map((node) => node[axis]).sort((one, other) => one - other);
            return [(values[0] + values.at(-1)) / 2, values.at(-1) - values[0] + 10 * SPACING];
        };
        if (nodes.length) {
            const [[x, width], [y, height]] = [span("x"), span("y")];
            const zoom = Math.min(this.canvas.clientWidth / width, this.canvas.clientHeight / height, 3);
            Object.assign(this, { x, y, zoom: 0.95 * zoom });
        }
        this.draw();
    }

    pan(right, down) {
        this.x -= right / this.zoom;
        this.y -= down / this.zoom;
        this.draw();
    }

    /** The point under the pointer stays there. */
    zoomBy(factor, left = this.canvas.clientWidth / 2, top = this.canvas.clientHeight / 2) {
        const before = this.toScreen(this);
        const ratio = Math.min(MAX_ZOOM, Math.max(MIN_ZOOM, this.zoom * factor)) / this.zoom;
        this.zoom *= ratio;
        this.pan((left - before[0]) * (1 - ratio), (top - before[1]) * (1 - ratio));
    }

    toScreen({ x, y }) {
        return [(x - this.x) * this.zoom + this.width / 2, (y - this.y) * this.zoom + this.height / 2];
    }

    nodeAt(left, top) {
        let [nearest, least] = [null, Math.max(8, 7 * this.zoom)];
        for (const node of this.nodes) {
            const [x, y] = this.toScreen(node);
            const distance = Math.hypot(x - left, y - top);
            if (distance < least) {
                [nearest, least] = [node, distance];
            }
        }
        return nearest;
    }

    draw() {
        this.frame ||= requestAnimationFrame(() => {
            this.frame = null;
            this.paint();
        });
    }

    paint() {
        const { canvas } = this;
        [this.width, this.height] = [canvas.clientWidth, canvas.clientHeight];
        [canvas.width, canvas.height] = [this.width * devicePixelRatio, this.height * devicePixelRatio];
        const pen = canvas.getContext("2d");
        const { color, fontFamily } = getComputedStyle(canvas);
        pen.scale(devicePixelRatio, devicePixelRatio);
        const inView = new Set(this.nodes.filter((node) => this.isInView(node)));
        const discs = this.discs.filter((disc) => this.isInView(disc) && disc.radius * this.zoom > 4);
        const marked = this.selected ? [this.selected, ...this.selected.links.map((link) => link.other)] : this.found;

        this.paintCircles(pen, discs, color, 0.05, (disc) => disc.radius * this.zoom);
        const lines = this.links.filter(([one, other]) => inView.has(one) || inView.has(other));
        // Zoomed far out, an even sample of the links looks like all of them.
        const stride = Math.ceil(lines.length / MAX_LINES);
        const alpha = (marked ? 0.3 : 1) * Math.max(0.05, Math.min(0.35, 60 / lines.length));
        this.paintLines(pen, lines.filter((_line, index) => index % stride === 0), color, alpha);
        this.paintLines(pen, this.selected?.links.map((link) => [this.selected, link.other]) || [], color, 0.8);
        const size = Math.min(9, Math.max(1, 5 * this.zoom));
        for (const [type, colour] of Object.entries(COLOURS)) {
            const isOfType = (node) => node.type === type;
            this.paintCircles(pen, [...inView].filter(isOfType), colour, marked ? 0.2 : 1, () => size);
            this.paintCircles(pen, marked?.filter(isOfType) || [], colour, 1, () => Math.max(4, size + 1));
        }
        Object.assign(pen, { fillStyle: color, globalAlpha: 1, textAlign: "center", font: `12px ${fontFamily}` });
        const titles = discs.map((disc) => [disc.name, { x: disc.x, y: disc.y - disc.radius }, -4]);
        const labelled = marked?.filter((node) => inView.has(node)) || (this.zoom > 1.5 ? [...inView] : []);
        this.paintLabels(pen, [...titles, ...labelled.map((node) => [node.label, node, size + 14])]);
    }

    isInView(shape) {
        const [x, y] = this.toScreen(shape);
        const reach = (shape.radius || SPACING) * this.zoom;
        return x > -reach && y > -reach && x < this.width + reach && y < this.height + reach;
    }

    paintCircles(pen, shapes, colour, alpha, radiusOf) {
        Object.assign(pen, { fillStyle: colour, globalAlpha: alpha });
        for (const shape of shapes) {
            const [[x, y], radius] = [this.toScreen(shape), radiusOf(shape)];
            if (radius < 2) {
                pen.fillRect(x - radius, y - radius, 2 * radius, 2 * radius);
            } else {
                pen.beginPath();
                pen.arc(x, y, radius, 0, 2 * Math.PI);
                pen.fill();
            }
        }
    }

    paintLines(pen, lines, colour, alpha) {
        Object.assign(pen, { strokeStyle: colour, globalAlpha: alpha, lineWidth: 1 / devicePixelRatio });
        for (const [one, other] of lines) {
            pen.beginPath();
            pen.moveTo(...this.toScreen(one));
            pen.lineTo(...this.toScreen(other));
            pen.stroke();
        }
    }

    /** In order, each that covers no earlier one. */
    paintLabels(pen, labels) {
        const taken = [];
        for (const [whole, point, below] of labels) {
            const text = whole.length > 36 ? `${whole.slice(0, 35)}…` : whole;
            const [[x, top], half] = [this.toScreen(point), 3.2 * text.length + 4];
            const y = top + below;
            const covers = (box) => Math.abs(box.x - x) < box.half + half && Math.abs(box.y - y) < 16;
            if (text && taken.length < MAX_LABELS && !taken.some(covers)) {
                taken.push({ x, y, half });
                pen.fillText(text, x, y);
            }
        }
    }
}
