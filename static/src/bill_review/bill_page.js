import { Component, onMounted, onWillUnmount, useEffect, useRef, useState } from "@odoo/owl";

// In parts of the page's width and height.
const TOLERANCE = 0.005;
const MIN_DRAG = 0.008;

const around = (from, to) => [
    Math.min(from.x, to.x),
    Math.min(from.y, to.y),
    Math.max(from.x, to.x),
    Math.max(from.y, to.y),
];
const holds = ([left, top, right, bottom], x, y, margin = 0) =>
    left - margin <= x && x <= right + margin && top - margin <= y && y <= bottom + margin;
const textOf = (words) => words.map(([text]) => text).join(" ");
// The server counts characters, and JavaScript their halves.
const lengthOf = (text) => [...text].length;

/** One page's picture with its outlines. A click or a drag on it gives the text there. */
export class BillPage extends Component {
    static template = "ai_skills.BillPage";
    static props = {
        load: Function,
        shape: Number,
        marks: { type: Array, optional: true },
        onPick: { type: Function, optional: true },
    };

    setup() {
        this.root = useRef("root");
        this.state = useState({ image: null, pointed: null });
        this.phrases = [];
        const watcher = new IntersectionObserver(async (entries) => {
            if (entries.some((entry) => entry.isIntersecting)) {
                watcher.disconnect();
                const { image, phrases, shape } = await this.props.load();
                this.phrases = phrases;
                Object.assign(this.state, { image, shape });
            }
        });
        onMounted(() => watcher.observe(this.root.el));
        onWillUnmount(() => watcher.disconnect());
        useEffect(
            () => {
                this.root.el.querySelector(".o_active")?.scrollIntoView({ block: "nearest", inline: "nearest" });
            },
            () => [String(this.props.marks?.find((mark) => mark.isActive)?.box)]
        );
    }

    style([left, top, right, bottom]) {
        const sides = { left, top, width: right - left, height: bottom - top };
        return Object.entries(sides)
            .map(([name, part]) => `${name}: ${100 * part}%`)
            .join("; ");
    }

    pointOf(event) {
        const { left, top, width, height } = this.root.el.getBoundingClientRect();
        return { x: (event.clientX - left) / width, y: (event.clientY - top) / height };
    }

    dragTo(point) {
        const isFar = this.start && Math.hypot(point.x - this.start.x, point.y - this.start.y) > MIN_DRAG;
        return isFar ? around(this.start, point) : null;
    }

    wordAt({ x, y }) {
        const words = this.phrases.flat();
        const within = (margin) => words.find((word) => holds(word.slice(1), x, y, margin));
        return within(0) || within(TOLERANCE);
    }

    onDown(event) {
        this.start = event.button === 0 && this.props.onPick ? this.pointOf(event) : null;
    }

    onMove(event) {
        const point = this.pointOf(event);
        const pointed = (this.props.onPick && (this.dragTo(point) || this.wordAt(point)?.slice(1))) || null;
        if (String(pointed) !== String(this.state.pointed)) {
            this.state.pointed = pointed;
        }
    }

    onLeave() {
        this.start = this.state.pointed = null;
    }

    onUp(event) {
        const point = this.pointOf(event);
        const [wasDown, dragged, word] = [this.start, this.dragTo(point), this.wordAt(point)];
        this.onLeave();
        if (dragged) {
            const [, dragTop, , dragBottom] = dragged;
            // A drag along a row need not be as high as its words.
            const isInside = ([, left, top, right, bottom]) =>
                holds(dragged, (left + right) / 2, Math.min(Math.max((top + bottom) / 2, dragTop), dragBottom)) &&
                Math.min(bottom, dragBottom) - Math.max(top, dragTop) >= Math.min(bottom - top, dragBottom - dragTop) / 2;
            this.props.onPick(textOf(this.phrases.flat().filter(isInside)), null);
        } else if (wasDown && word) {
            const phrase = this.phrases.find((words) => words.includes(word));
            const end = lengthOf(textOf(phrase.slice(0, phrase.indexOf(word) + 1)));
            this.props.onPick(textOf(phrase), [end - lengthOf(word[0]), end]);
        }
    }
}
