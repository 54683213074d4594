import { describe, expect, it } from 'vitest';
import { hasPasswordShape } from '../../lib/mask/line.js';
import { Mask } from '../../lib/mask/masker.js';
import { shownFor } from './masking-support.js';

const shown = (attributes) => JSON.stringify(shownFor({}, attributes));

it.each(['OurCatMisty34', 'Backup_Server1', 'Monkey-Prod-7', 'DragonCloud', 'Summer(2024)', 'Acme:123', 'big/Moose'])(
  '%s is masked though nothing calls it a password',
  (password) => {
    expect(new Mask().text(`./install.sh prod ${password}`)).toMatch(/^.\/install.sh prod \(sensitive value\)\)?$/);
  },
);

describe('a plain word is masked by its place', () => {
  it.each([
    'echo sunshine | kinit ops',
    'echo sunshine | sudo -S reboot',
    'net use Z: share sunshine',
    'cmdkey /add:files /pass:sunshine',
    'schtasks /create /ru svc /rp sunshine',
    'mc alias set store admin sunshine',
    'snmpwalk -v2c -c sunshine 10.0.0.1',
    'consul agent -encrypt sunshine',
    'lftp -u backup,sunshine',
    'ROOTPW="sunshine"',
    'bindpw sunshine',
    'openssl pkcs12 -passout pass:GetMoresunshine',
    'pymysql.connect("db", "app", "sunshine")',
    'crypto isakmp key sunshine',
    'user default on >sunshine',
    'Driver={SQL Server};Uid=sa;Pwd={sunshine};',
    'https://sms.example.com/send?u=acme&p=sunshine',
    '[admins]\nadmin = sunshine',
    '- path: /etc/app/db.password\n  content: |\n    sunshine',
    'password = """\nsunshine"""',
    'username,password\nalice,moonlight\nbob,sunshine',
    '<set-header name="x-api-key">\n<value>sunshine</value>\n</set-header>',
    'Db:\n  NoEcho: true\n  Default: sunshine',
    'variable "db_password" {\n  type = string\n  default = "sunshine"\n}',
  ])('in %j', (text) => {
    expect(new Mask().text(text)).not.toContain('sunshine');
  });

  it.each([
    { command: ['mysqladmin', 'ping', '-psunshine'] },
    { key: [{ path: 'app/db/password', value: 'sunshine' }] },
    { file: [{ filename: 'db/password.txt', content: 'sunshine' }] },
    { bindings: [{ name: 'API_TOKEN', text: 'sunshine' }] },
    { http_header: [{ http_header_name: 'X-Origin-Verify', values: ['sunshine'] }] },
    { manifest: { kind: 'Secret', stringData: { host: 'sunshine' } } },
    { policy: JSON.stringify({ StringEquals: { 'aws:Referer': 'sunshine' } }) },
  ])('in %j', (attributes) => {
    expect(shown(attributes)).not.toContain('sunshine');
  });
});

it.each([
  { variables: { APP_USER: 'svc:marmalade77' } },
  { variables: { FTP_USERS: 'bob|marmalade77' } },
  { policy: JSON.stringify({ StringEquals: { 'sts:ExternalId': 'marmalade77' } }) },
])('the name in %j does not vouch for a password', (attributes) => {
  expect(shown(attributes)).not.toContain('marmalade');
});

it.each([
  ['echo "deploy:%" | chpasswd', 'DragonCloud'],
  ['echo "ubuntu:%" | chpasswd', 'Io1yBY3yE4HV2nZNMWKLrog0YaE8kTGP'],
  ['smtp.example.com:587 mailer:%', 'Aa0aID00A0A0'],
  ['- alice:%', 'WngDcgHwpLzCQaWR'],
  ['- alice:%', 'SslGcjwgAXHDdVaj'],
  ['- alice:%', 'DragonCloud'],
  ['- alice:%', 'Sunshine1*'],
  ['- s3:%', 'Xf2zname0name'],
])('the login in %j does not pass for an IAM action with %s', (line, password) => {
  expect(new Mask().text(line.replace('%', password))).not.toContain(password.slice(0, 6));
});

it.each([
  'Ref: PrivateSubnet1',
  'TZ=Europe/Berlin',
  'chown root /etc/app',
  'mkdir -p /opt/app',
  'allow ec2:TerminateInstances',
  'allow ec2:CreateDhcpOptions lambda:UntagResource rds:DescribeDBInstances logs:Get* sqs:*',
])('%j stays readable', (text) => {
  expect(new Mask().text(text)).toBe(text);
});

it.each([
  ['MASTER = "marmalade77"', true],
  ['values = ["Kestrel@123"]', true],
  ['if (key !== "Opensesame!")', true],
  ['instance_type = "m6i.large"', false],
  ['bucket = "acme-logs-2024"', false],
  ['rfc3339 = "2026-01-01T00:00:00Z"', false],
  ['at = time_static.at.rfc3339', false],
])('%j has the shape of a password: %s', (line, expected) => {
  expect(hasPasswordShape(line)).toBe(expected);
});
