import '../shared/base.css';
import '../shared/markdown.css';
import './report.css';
import type { Report } from '../../reports/protocol';
import { connectToHost } from '../shared/host';
import { toHtml } from '../shared/markdown';

const page = document.body.appendChild(document.createElement('main'));
page.className = 'markdown report';

const host = connectToHost<Report, never, Report>();
host.listen((report) => {
  host.save(report);
  page.innerHTML = toHtml(report.markdown);
});
