-- Written by `prviz quarto`. Running that again replaces this file, and keeps it as a backup if it was edited.
-- Turns each prviz block into a figure, and fills in each sentence.
-- prviz does the work, and gets the page's text as JSON, never through a shell.

local function stop(message)
  io.stderr:write(message or "")
  os.exit(1)
end

local function is_ours(block)
  return block.classes:includes("prviz") or block.classes:includes("{prviz}")
end

-- To Pandoc, a fence with options as MkDocs takes them is only inline code.
local function refuse_bare_options(code)
  if code.text:match("^prviz%s+%a+=%S+%s+%S") then
    stop(("error: %s: a prviz block's options go in braces, as in ```{.prviz width=80%%}\n"):format(quarto.doc.input_file))
  end
end

local function output_kind()
  for _, kind in ipairs({ "html:js", "latex", "beamer", "typst" }) do
    if quarto.doc.is_format(kind) then
      return kind
    end
  end
  return "other"
end

local function ask_prviz(request)
  local input = quarto.json.encode(request)
  local ok, answer = pcall(pandoc.pipe, "prviz", { "quarto-blocks" }, input)
  local python = os.getenv("QUARTO_PYTHON")
  if not ok and not answer.error_code and python then
    ok, answer = pcall(pandoc.pipe, python, { "-P", "-m", "prviz", "quarto-blocks" }, input)
  end
  if ok then
    return quarto.json.decode(answer)
  elseif answer.error_code then
    stop() -- prviz has said why
  end
  stop("error: prviz was not found. Put it on the PATH, or set QUARTO_PYTHON to a Python that has it.\n")
end

local function caption_of(block)
  local text = pandoc.read(block.attributes.caption or "", "markdown-raw_html-raw_tex").blocks
  return pandoc.utils.blocks_to_inlines(text)
end

local function figure(block, drawn, caption)
  local content = pandoc.RawBlock("html", drawn.html or "")
  if not drawn.html then
    content = pandoc.Plain(pandoc.Image(drawn.alt, drawn.path, "", { width = drawn.width }))
  end
  local classes = block.classes:filter(function(class) return class ~= "prviz" and class ~= "{prviz}" end)
  classes:insert("prviz")
  local attr = pandoc.Attr(block.identifier, classes)
  if #caption == 0 then
    return pandoc.Div(content, attr)
  elseif block.identifier:match("^fig%-") then
    return pandoc.Div({ content, pandoc.Para(caption) }, attr)
  end
  return pandoc.Figure(content, { pandoc.Plain(caption) }, attr)
end

function Pandoc(doc)
  local blocks, chapter = pandoc.List(), nil
  -- A book's PDF is one document, in which a comment marks the start of each file.
  local function note_chapter(raw)
    local encoded = raw.text:match("^<!%-%- quarto%-file%-metadata: (%S+) %-%->")
    chapter = encoded and quarto.json.decode(quarto.base64.decode(encoded)).bookItemFile or chapter
  end
  local function note(element, is_sentence)
    local options = {}
    for name, value in pairs(element.attributes) do
      options[name] = value
    end
    blocks:insert({ text = element.text, options = options, chapter = chapter, sentence = is_sentence })
  end
  local function note_sentence(code)
    refuse_bare_options(code)
    if is_ours(code) then
      note(code, true)
    end
  end
  doc:walk({
    traverse = "topdown",
    RawBlock = note_chapter,
    RawInline = note_chapter,
    Code = note_sentence,
    CodeBlock = function(block)
      if is_ours(block) then
        note(block)
        caption_of(block):walk({ traverse = "topdown", Code = note_sentence })
      end
    end,
  })
  if #blocks == 0 then
    return nil
  end
  local answer = ask_prviz({
    page = quarto.doc.input_file,
    project = quarto.project.directory,
    output = output_kind(),
    slides = quarto.doc.is_format("revealjs"),
    language = pandoc.utils.stringify(doc.meta.lang or "en"),
    blocks = blocks,
  })
  if blocks:find_if(function(block) return not block.sentence end) then
    quarto.doc.add_supporting(answer.folder)
  end
  -- The answers come in the order of the walk above.
  local done = 0
  local function next_answer()
    done = done + 1
    return answer.figures[done]
  end
  local function fill_sentence(code)
    if is_ours(code) then
      return pandoc.Inlines(next_answer().text)
    end
  end
  return doc:walk({
    traverse = "topdown",
    Code = fill_sentence,
    CodeBlock = function(block)
      if is_ours(block) then
        local drawn = next_answer()
        return figure(block, drawn, caption_of(block):walk({ traverse = "topdown", Code = fill_sentence })), false
      end
    end,
  })
end
