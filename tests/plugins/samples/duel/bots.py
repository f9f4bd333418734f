def jabber(asked):
    return asked.legal_orders()[0]


STYLES, HINT = {"jabber": jabber}, "jabber"
