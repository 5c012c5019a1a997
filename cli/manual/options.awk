# Turns the --help of each subcommand into a section of the man page, so that the two cannot differ.
function roff(text) {
    gsub(/-/, "\\-", text)
    return "\\&" text
}

# A group of options that an earlier subcommand has too is only referred to.
function end_group() {
    if (title != "" && body in first_with)
        print ".SS " title "\nAs for\n.BR " first_with[body] " ."
    else if (title != "")
        print ".SS " title body
    if (!(body in first_with))
        first_with[body] = name
    title = body = ""
}

function add_help(text) {
    body = body (body ~ /[|]$/ ? "" : "\n") roff(text)
}

/^Usage: / { end_group(); name = $3; print ".SH " toupper(name) "\n.B " roff(substr($0, 8)) "\n.PP"; next }
/^[A-Z].*:$/ { end_group(); title = substr($0, 1, length($0) - 1); next }
/^[A-Z]/ { print roff($0); next }
/^  -/ {
    parts = split(substr($0, 3), part, /  +/)
    body = body "\n.TP\n.B " roff(part[1])
    if (parts > 1)
        add_help(part[2])
    next
}
/^   / { sub(/^ +/, ""); add_help($0) }
END { end_group() }
