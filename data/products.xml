<odoo noupdate="1">
    <record id="skill_product_localisation" model="ai.skill">
        <field name="name">Check a product's localisation</field>
        <field name="code">product_localisation</field>
        <field name="skill_type">plan</field>
        <field name="state">published</field>
        <field name="sequence">4</field>
        <field name="description">Use when creating or checking a product. It shows which taxes, accounts, tariff codes (such as VTSZ or TESZOR) and translations are missing, and fills empty ones from similar products. It never invents a code or a tax.</field>
        <field name="trigger_keywords">check this product, check the product, localise this product, localize this product, complete this product, ellenőrizd a terméket, ellenőrizd ezt a terméket, prüfe dieses Produkt, vérifie ce produit, revisa este producto</field>
        <field name="body">
            # Localising products

            This is for products (`product.template`), new or old, in the current company. For a variant, use its
            `product.product:product_tmpl_id`.

            ## What to do

            1. For a new product, call `create_record` with only what the person gave, and with its type and
               `product.template:categ_id` if you know them. Products are compared within one type and category.
            2. Call `check_product_localisation`. It changes nothing, and lists the fields that this database has. Do not
               assume any other.
            3. If it proposes values, call `fill_product_localisation`. Using this skill with the input `product_id` does
               both steps. For more than ten products, call `queue_work_items` with this skill instead, if you have that
               tool.
            4. Report what was filled and from which products, and what is still missing. Ask the person for the rest, and
               write only their answer, with `update_record`.

            ## What the tools do

            - They check `product.template:taxes_id`, `product.template:supplier_taxes_id`, the income and expense
              accounts, the country's product codes, and the name's translations.
            - They propose a value only for an empty field, and only if similar products agree. A code comes only from
              products with a like name, and with its type.
            - They report a value that differs from similar products', such as the default tax on a book, and leave it.

            ## Outcomes

            - `filled`: the proposals are written, and nothing else is missing.
            - `complete`: nothing was missing.
            - `needs_human`: the reason names what is missing or differs, and anything that was filled.

            ## Never

            - Invent a tariff code, or take one from your own knowledge. It is reported to the tax authority.
            - Choose a tax or an account because of its name or rate, or create one.
            - Overwrite a value unless the person gives the new one.
            - Present your own translation as anything but a suggestion.
        </field>
        <field name="input_ids" eval="[Command.create({'name': 'product_id', 'type': 'record', 'model': 'product.template', 'required': True, 'description': 'The product.'})]"/>
        <field name="step_ids" eval="[
            Command.create({'sequence': 1, 'name': 'check', 'tool': 'check_product_localisation', 'arguments': '{&quot;product_id&quot;: {{ inputs.product_id }}}', 'stop_if': 'check.outcome'}),
            Command.create({'sequence': 2, 'name': 'fill', 'tool': 'fill_product_localisation', 'arguments': '{&quot;product_id&quot;: {{ inputs.product_id }}}'}),
        ]"/>
    </record>
</odoo>
