---- MODULE HTML ----
\* Pieces of a web page, as strings.
LOCAL INSTANCE SequencesExt

LOCAL Joined(parts, between) ==
  FoldLeft(LAMBDA text, part : (IF text = "" THEN "" ELSE text \o between) \o part, "", parts)
LOCAL Lines(parts) == Joined(parts, "\n")
LOCAL Around(opening, parts, closing) == Lines(<<opening, Lines(parts), closing>>)
LOCAL Setting(name, content) == " " \o name \o "=\"" \o content \o "\""
LOCAL Element(tag, settings, parts) ==
  Around("<" \o tag \o settings \o ">", parts, "</" \o tag \o ">")
LOCAL Classes(first, others) == Setting("class", first \o " " \o Joined(others, " "))

\* Each pair is a pattern and what replaces its first occurrence.
HTMLFill(template, pairs) ==
  FoldLeft(LAMBDA text, pair : ReplaceFirstSubSeq(pair[2], pair[1], text), template, pairs)

HTMLAttribute(name, content) == name \o ": " \o content \o ";"
HTMLClass(selector, attributes) == Around(selector \o " {", attributes, "}")
HTMLSize(wide, high) == HTMLAttribute("width", wide) \o " " \o HTMLAttribute("height", high)
HTMLFlexCenterAttributes == "display: flex;\nalign-items: center;\njustify-content: center;"
HTMLDefaultStyle ==
  Lines(<<HTMLClass(".default_grid", <<"display: grid;">>),
          HTMLClass(".default_box", <<"border: 1px solid black;">>),
          HTMLClass(".default_circle", <<"border-radius: 50%;">>)>>)
HTMLStyleSheet(classes) ==
  Element("style", Setting("type", "text/css"), <<HTMLDefaultStyle, Lines(classes)>>)

HTMLLink(address, relation) ==
  "<link" \o Setting("href", address) \o Setting("rel", relation) \o "/>"
HTMLScriptFile(address) == "<script" \o Setting("src", address) \o "></script>"
HTMLScript(statements) == Element("script", "", statements)
HTMLHeader(title, links, classes) ==
  Element("head", "", <<"<meta charset=\"UTF-8\">", "<title>" \o title \o "</title>", Lines(links),
                        HTMLStyleSheet(classes)>>)
HTMLBody(content) == Element("body", "", <<content>>)
HTMLDocument(header, body, scripts) ==
  "<!DOCTYPE html>\n" \o Element("html", "", <<header, body, Lines(scripts)>>)

HTMLNewLine == "<br>"
HTMLText(id, content) == Element("span", Setting("id", id), <<content>>)
HTMLFrame(id, parts) == Element("div", Setting("id", id), parts)
HTMLGridContainer(id, classes, parts) ==
  Element("div", Setting("id", id) \o Classes("default_grid", classes), parts)
HTMLBox(id, classes, size, parts) ==
  Element("div", Setting("id", id) \o Classes("default_box", classes) \o Setting("style", size),
          parts)
HTMLCircle(id, classes, size, parts) == HTMLBox(id, Cons("default_circle", classes), size, parts)
HTMLSVG(id, view, size, drawing) ==
  Element("svg", Setting("id", id) \o Setting("viewBox", view) \o Setting("style", size),
          <<drawing>>)

LOCAL ById(id) == "document.getElementById(\"" \o id \o "\")"
HTMLJSLineElems(from, to) == ById(from) \o ", " \o ById(to)
LOCAL Leader(from, to, colour, size, more) ==
  "new LeaderLine(" \o HTMLJSLineElems(from, to) \o ", {color: '" \o colour \o "', size: " \o size
    \o more \o "})"
HTMLJSLine(from, to, colour, size) == Leader(from, to, colour, size, "")
HTMLJSLineDash(from, to, colour, size) == Leader(from, to, colour, size, ", dash: true")
HTMLJSKeyListener(handlers) ==
  Around("window.onkeyup = function(event) {\nlet key = event.key.toUpperCase();", handlers, "}")
HTMLJSNavigationKey(key, address) ==
  Around("if(key == '" \o key \o "'){", <<"window.location.replace(\"" \o address \o "\");">>, "}")
====
