<odoo noupdate="1">
    <record id="skill_write_skill" model="ai.skill">
        <field name="name">Write a skill</field>
        <field name="code">write_skill</field>
        <field name="sequence">60</field>
        <field name="description">When someone asks you to make a new skill, or to change an existing one.</field>
        <field name="trigger_keywords">make a skill, create a skill, write a skill, change the skill, készíts egy skillt, crea una habilidad</field>
        <field name="body" type="char" file="ai_skills/models/features/skill_proposals/write_skill.md"/>
    </record>
</odoo>
