-- For wrk: each request is a new cart's, from one of many network addresses.
local body, run, count = nil, nil, 0

function init(args)
  body, run = args[1], args[2]
  wrk.method = "POST"
  wrk.headers["Content-Type"] = "application/json"
end

function request()
  count = count + 1
  wrk.headers["X-Forwarded-For"] = string.format("198.18.%d.%d", count % 4, count % 251)
  local cartId = string.format("%s-4000-8000-%012x", run, count)
  return wrk.format(nil, nil, nil, (body:gsub("CART_ID", cartId)))
end
