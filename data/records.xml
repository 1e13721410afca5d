<odoo>
    <!-- The recipient gets what was approved, without Odoo's buttons, which can open the record to them. -->
    <template id="plain_email">
        <div style="font-family: Arial, sans-serif; font-size: 14px;" t-out="message.body"/>
    </template>
</odoo>
