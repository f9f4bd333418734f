-- A strip under the main window: three gauges, the twelve segments, and the current order.

local STRIP_HEIGHT = 78
local GAUGES = { -- The keys name the widgets. What each one shows is up to Char.Vitals.
  { key = "stun", colour = "#2f6fb5" },
  { key = "body", colour = "#b5372f" },
  { key = "end", colour = "#2f8a4c" },
}
local NOW, OWN_PHASE, OTHER = "#b8860b", "#2f6fb5", "#20242c"

-- Mudlet runs this file again on every reinstall, and handlers outlive it.
segmentStrip = segmentStrip or { handlers = {} }
local strip = segmentStrip

local function forgetHandlers()
  for _, id in ipairs(strip.handlers) do
    killAnonymousEventHandler(id)
  end
  strip.handlers = {}
end

local function background(colour)
  return "background-color: " .. colour .. "; border: 1px solid #101216;"
end

-- Labels take HTML, and names come from players. JSON's null arrives as userdata, not as nil.
local function plain(value, otherwise)
  if type(value) ~= "string" then
    return otherwise
  end
  return (value:gsub("[&<>]", { ["&"] = "&amp;", ["<"] = "&lt;", [">"] = "&gt;" }))
end

forgetHandlers()
setBorderBottom(STRIP_HEIGHT)
local box = Geyser.Container:new({
  name = "segment.strip", x = 0, y = -STRIP_HEIGHT, width = "100%", height = STRIP_HEIGHT,
})

local gauges, cells = {}, {}
for index, gauge in ipairs(GAUGES) do
  local bar = Geyser.Gauge:new({
    name = "segment." .. gauge.key, x = (index - 1) * 33.3 .. "%", y = 0, width = "33.3%", height = 26,
  }, box)
  bar:setStyleSheet(background(gauge.colour), background(OTHER))
  gauges[index] = bar
end
for segment = 1, 12 do
  cells[segment] = Geyser.Label:new({
    name = "segment.cell" .. segment, x = (segment - 1) * 8.33 .. "%", y = 26, width = "8.33%", height = 26,
  }, box)
  cells[segment]:echo(tostring(segment), "white", "c")
end
local orders = Geyser.Label:new({
  name = "segment.orders", x = 0, y = 52, width = "100%", height = 26,
}, box)
orders:setStyleSheet(background(OTHER))
box:show()

local function showVitals()
  local vitals = gmcp.Char and gmcp.Char.Vitals or {}
  local names = type(vitals.gauges) == "table" and vitals.gauges or {}
  for index, bar in ipairs(gauges) do
    local key = plain(names[index], "")
    local now, most = tonumber(vitals[key]), tonumber(vitals["max" .. key])
    if now and most then
      local caption = string.format(" %s %d/%d", key:upper(), now, most)
      bar:setValue(math.max(0, math.min(now, most)), math.max(most, 1), caption)
      bar:show()
    else
      bar:hide()
    end
  end
end

local function showCombat()
  local combat = gmcp.Combat or {}
  local clock, status = combat.Clock or {}, combat.Status or {}
  local own = {}
  for _, phase in ipairs(type(status.phases) == "table" and status.phases or {}) do
    own[phase] = true
  end
  for segment, cell in ipairs(cells) do
    cell:setStyleSheet(background(segment == clock.segment and NOW or own[segment] and OWN_PHASE or OTHER))
  end
  orders:echo(string.format(
    "Target: %s | Queued: %s | %s",
    plain(status.target, "nobody"),
    plain(status.queued, "nothing"),
    clock.paused == true and "paused" or plain(status.state, "ok")
  ), "white", "c")
end

local function askForCombat()
  sendGMCP('Core.Supports.Add ["Combat 1"]')
end

local function remove(_, name)
  if name == "segment" then
    forgetHandlers()
    box:hide()
    setBorderBottom(0)
  end
end

for event, handler in pairs({
  ["gmcp.Char.Vitals"] = showVitals,
  ["gmcp.Char.Name"] = askForCombat, -- Comes with each login, so also after a reconnection.
  ["gmcp.Combat.Clock"] = showCombat,
  ["gmcp.Combat.Status"] = showCombat,
  sysUninstallPackage = remove,
}) do
  table.insert(strip.handlers, registerAnonymousEventHandler(event, handler))
end

showVitals()
showCombat()
askForCombat()
