/** Both platforms page with an opaque key. A page may hold less than its limit. */
export function pageOf(rows, { limit, pagination_key: key }, pageSize: number) {
  const start = key === undefined ? 0 : Number(atob(key));
  const end = start + Math.min(Number(limit), pageSize);
  const hasMore = end < rows.length;
  return {
    rows: rows.slice(start, end),
    paging: { has_more: hasMore, ...(hasMore && { pagination_key: btoa(String(end)) }) },
  };
}
