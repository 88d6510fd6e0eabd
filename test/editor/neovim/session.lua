-- Works on the open agent as a person would, and prints what came of it as JSON.

local function wait_for(what, condition)
  assert(vim.wait(60000, condition, 20), 'Timed out waiting for ' .. what)
end

local function buffer_has(text)
  return vim.fn.search(text, 'nw') > 0
end

local function run()
  local seen = {}

  wait_for('findings', function()
    return #vim.diagnostic.get(0) > 0
  end)
  seen.findings = vim.tbl_map(function(finding)
    local text = vim.api.nvim_buf_get_text(0, finding.lnum, finding.col, finding.end_lnum, finding.end_col, {})
    return { rule = finding.code, at = text[1] }
  end, vim.diagnostic.get(0, { severity = vim.diagnostic.severity.ERROR }))

  vim.fn.search([["name": "\zsverify]])
  vim.lsp.buf.rename('identify')
  wait_for('the rename', function()
    return buffer_has('identify')
  end)
  return seen
end

-- The menu opens only in a real Insert mode, so these steps go through the main loop.
local function complete_variable(done)
  vim.fn.search([[About \zs\.]])
  vim.api.nvim_create_autocmd('CompleteChanged', {
    once = true,
    callback = function()
      vim.api.nvim_input('<C-n><C-y><Esc>')
    end,
  })
  vim.api.nvim_create_autocmd('InsertLeave', { once = true, callback = vim.schedule_wrap(done) })
  vim.api.nvim_input('i{{')
end

vim.schedule(function()
  local succeeded, seen = pcall(run)
  if not succeeded then
    io.stderr:write(seen)
    vim.cmd('cquit 1')
  end
  complete_variable(function()
    vim.cmd('silent write')
    io.stdout:write(vim.json.encode(seen))
    vim.cmd('quitall')
  end)
end)
