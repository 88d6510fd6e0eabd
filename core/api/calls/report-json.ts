import type { CallSummary } from '../../calls/report';
import { Lines } from '../../syntax/lines';
import { regionOf } from '../region';
import type { AgentCalls } from './report-calls';

/** A state goes by its name, and a node by its id. What a log does not tell is `null`. */
export function callsJson({ agentPath, agentText, report }: AgentCalls) {
  const lines = new Lines(agentText);
  return {
    calls: report.calls.map(callJson),
    states: report.stages.map(({ id, title, calls, endedHere, endings, isInFile }) => ({
      name: id,
      calls,
      endedHere,
      title,
      endings,
      inFile: isInFile,
    })),
    edges: report.edges.map(({ from, to, calls, isInFile }) => ({
      from,
      to,
      calls,
      inFile: isInFile,
    })),
    skipped: report.skipped.map(({ file, reason, line, cause }) => ({
      file,
      reason,
      line: line ?? null,
      cause,
    })),
    problems: report.problems.map(({ kind, stage, message, span, calls }) => ({
      kind,
      state: stage ?? null,
      message,
      file: agentPath,
      ...regionOf(lines, span),
      calls: calls.map(({ id }) => id),
    })),
    endings: report.endings,
    latencyMs: report.latencyMs ?? null,
    durationMs: report.durationMs ?? null,
    costUsd: report.costUsd ?? null,
    notes: report.notes,
  };
}

function callJson(call: CallSummary) {
  const { id, file, path, ended, problems, line, status, startedAt } = call;
  return {
    id,
    file,
    path,
    ended: ended ?? null,
    problems: problems.map(({ kind, stage, message, turn, detail }) => ({
      kind,
      state: stage ?? null,
      message,
      turn,
      detail: detail ?? null,
    })),
    line,
    status,
    agentVersion: call.agentVersion ?? null,
    startedAt: startedAt === undefined ? null : new Date(startedAt).toISOString(),
    turns: call.turns,
    durationMs: call.durationMs ?? null,
    latencyMs: call.latencyMs ?? null,
    costUsd: call.costUsd ?? null,
  };
}
