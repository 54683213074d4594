/**
 * Words that scripts and configuration are made of. They tell `pending-reboot` from `correct-horse-battery`, and keep
 * a command readable beside its password. A word that is missing here is masked more often, and never less.
 *
 * Words that people use as passwords (admin, root, test, guest, welcome, the names of databases) are left out on purpose.
 */
const TECHNICAL = `
accept access account acl action active add address agent alarm alb alert alias all allow alpine always amazon amd
analytics annotation any api app application apply approval apt archive argument arm artifact asg asset assume async
attach attribute audit authentication authorize auto automatic availability avg aws azure backend backup balancer base
bash basic bastion batch beta billing bin binary bind blob block body boot bootstrap bot branch bridge broker browser
bucket buffer build bundle burst byte cache call canary capacity cat catalog cd cdn central cert certificate channel
chart check checkout chmod chown ci cidr class clean cli client clone cloud cloudfront cloudwatch cluster code
collection collector column command commit common compose compute concurrency condition conf config configuration
configure connect connection console consumer container content context control controller copy core cost count cp cpu
create cron csv curl current custom customer daemon daily dashboard data database date day db dead debian debug
dedicated default delay delete delivery demand deny deploy deployment describe description desired destination dev
development device dir direct directory disable disabled disk distribution dns docker document domain done download
drop dynamic dynamodb east ebs echo ecr ecs edge effect egress eks elb elif else email empty enable enabled encoding
encrypt encrypted encryption end endpoint enforce engine entry env environment equal error esac etc event exec execute
execution exist exit expire export expression external fail failure false fargate feature fetch fi field file filter
firewall flag folder force format forward fri frontend full function gateway gcloud gcp general get git github gitlab
global google grant grep group grpc gzip handler hash header health helm high home hook host hostname hour hourly html
http https iam icmp id identified identity idle ignore image immediate import inbound include index info infra ingest
ingress init inline input insert install instance integration interface internal internet interval invoke io ip issuer
item jar java javascript job json kind kms kube kubectl kubernetes label lambda last latency latest launch layer
legacy level lib lifecycle limit link linux list listen listener ln load local localhost location lock log logging
long low ls machine main maintenance managed management manager manifest manual map match max maximum medium member
memory merge message metadata method metric migrate migration min minimum minute mkdir mode model module mon monitor
monitoring monthly mount multi mv name namespace nat native net network new nginx night nightly nlb node none north
notification npm null number object oidc old operation operator ops opt option optional order org organization origin
outbound output override owner package page parallel parameter parent partition patch path pattern payload payment
peer pending period permission persistent pipeline plain plan platform plugin pod point policy pool port post
preferred prefix premium present preview primary principal print printf priority private process prod producer
production profile project property protocol provider provisioned proxy public publish pull push put python qa query
queue quota range rate rds read reader ready reboot record recovery redirect ref region regional register registry
reject release reload remote remove replace replica replication repo report repository request require required
reserved reset resource response rest restart restore restricted result retain retention retry return review revision
rm role rolling rotate rotation route router routing rule run runner runtime sandbox sat scale scaling scan scanner
schedule scheduler schema scope script search second secondary secretsmanager security sed select selector self send serve server
serverless service session set setting setup severity sh shard shared shell sidecar single site size skip slim small
snapshot sns socket source south spec spot sql sqs src ssh ssl ssm stable stack stage staging standard start state
statement static status stderr stdin stdout step stop storage store strategy stream strict string subnet subscription
success sudo suffix sum support sync system systemctl table tag tar target task tcp team tee template tenant terraform
text threshold thu tier time timeout timestamp tls tmp tool topic total trace tracing traffic transfer transit trigger
true ttl tue type ubuntu udp unit unknown update upgrade upload upstream uri url user username usr util validate
validation value var variable vault verbose verify version view viewer virtual vm volume vpc vpn wait warn warning
watch web wed weekly weight west wget window worker workflow workload workspace write writer www xml yaml yml yum zip
zone`;

/** Harmless alone, but passphrases are made of them too, so they vouch for nothing in `let-me-in`. */
const CONNECTIVES = `
a after also an and are as at be before but by can do does each every for from has have if in into is it its may must no
not of off on once only or other our out over per should so than that the their then these this through to up use used
using via was we when where which while will with without yes`;

const setOf = (words: string): ReadonlySet<string> => new Set(words.trim().split(/\s+/));
const [technical, connectives] = [setOf(TECHNICAL), setOf(CONNECTIVES)];

export function isTechnical(word: string): boolean {
  const lower = word.toLowerCase();
  const stem = lower.replace(/(?:ies|s|ed|ing)$/, '');
  return (stem === lower ? [lower] : [lower, stem, `${stem}e`, `${stem}y`]).some((form) => technical.has(form));
}

export const isConnective = (word: string): boolean => connectives.has(word.toLowerCase());
