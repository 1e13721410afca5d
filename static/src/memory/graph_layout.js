/** Places memories in one disc for each subject, in time that grows with their number and no faster. */

export const SPACING = 16;
const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));
const MARGIN = 2.5 * SPACING;

/** Sets x and y on each node, and gives the discs. A node has a `subject`, and `links` of `{ other }`. */
export function layOut(nodes) {
    const discs = [...grouped(nodes).values()].sort((one, other) => other.nodes.length - one.nodes.length);
    // Rings from the middle outward, largest discs first, so each ring is as thick as its first disc.
    let [ring, thickness, angle] = [0, 0, Infinity];
    for (const disc of discs) {
        disc.radius = SPACING * (Math.sqrt(disc.nodes.length) + 0.5);
        const reach = disc.radius + MARGIN / 2;
        const half = () => (ring ? Math.asin(Math.min(1, reach / ring)) : Math.PI);
        if (angle + 2 * half() > 2 * Math.PI) {
            [ring, thickness, angle] = [thickness && ring + thickness + reach, reach, 0];
        }
        Object.assign(disc, { x: ring * Math.cos(angle + half()), y: ring * Math.sin(angle + half()) });
        angle += 2 * half();
        disc.nodes.forEach((node, index) => {
            const distance = disc.nodes.length > 1 ? SPACING * Math.sqrt(index + 0.5) : 0;
            node.x = disc.x + distance * Math.cos(index * GOLDEN_ANGLE);
            node.y = disc.y + distance * Math.sin(index * GOLDEN_ANGLE);
        });
    }
    return discs;
}

/** A memory without a subject joins the nearest linked one that has one. */
function grouped(nodes) {
    const discs = new Map();
    const placed = new Map();
    const place = (node, name) => {
        const key = name.toLowerCase();
        if (!discs.has(key)) {
            discs.set(key, { name, nodes: [] });
        }
        discs.get(key).nodes.push(node);
        placed.set(node, name);
    };
    nodes.filter((node) => node.subject).forEach((node) => place(node, node.subject));
    // A Map's iterator also visits what is added on the way.
    for (const [node, name] of placed) {
        node.links.forEach(({ other }) => placed.has(other) || place(other, name));
    }
    nodes.forEach((node) => placed.has(node) || place(node, ""));
    return discs;
}
