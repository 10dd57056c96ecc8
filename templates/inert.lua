-- A filter for pandoc. Problem files get passed around, so their text may neither run a script nor read a file.

local function starts_with_any(address, starts)
  for _, start in ipairs(starts) do
    if address:sub(1, #start):lower() == start then return true end
  end
  return false
end

function Link(link)
  return starts_with_any(link.target, { "https://", "http://", "mailto:" }) and link or link.content
end

-- Any other picture is shown as it was typed, which lint then points out.
function Image(image)
  if starts_with_any(image.src, { "data:image/png;", "data:image/jpeg;", "data:image/gif;" }) then return image end
  return pandoc.Str("![" .. pandoc.utils.stringify(image.caption) .. "](" .. image.src .. ")")
end
