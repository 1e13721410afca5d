import { Component, useExternalListener, useRef, useState } from "@odoo/owl";
import { registry } from "@web/core/registry";
import { clamp } from "@web/core/utils/numbers";

const HEIGHTS = { min: 80, initial: 320, max: 720 };

class WidgetFrame extends Component {
    static template = "ai_skills.WidgetFrame";
    static props = { widget: Object };

    setup() {
        this.frame = useRef("frame");
        this.state = useState({ height: HEIGHTS.initial });
        useExternalListener(window, "message", this.onMessage);
    }

    get address() {
        return `/ai_skills/widget/${this.props.widget.id}`;
    }

    /** Its height is all that a widget can tell this page. */
    onMessage({ source, data }) {
        const height = data?.aiSkillsHeight;
        if (Number.isFinite(height) && source?.parent === this.frame.el.contentWindow) {
            this.state.height = clamp(Math.ceil(height), HEIGHTS.min, HEIGHTS.max);
        }
    }
}

class Widgets extends Component {
    static template = "ai_skills.Widgets";
    static components = { WidgetFrame };
    static props = { data: Array, reload: Function };
}

registry.category("ai_skills.run_extras").add("widgets", Widgets);
