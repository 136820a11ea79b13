<?php
define('WP_INSTALLING', true);
$_SERVER['HTTP_HOST'] = '127.0.0.1';
require "$argv[1]/wp-load.php";
require ABSPATH . 'wp-admin/includes/upgrade.php';
wp_install('The Slow Kitchen', 'nadia', 'nadia@example.org', false, '', 'Kitchen-2024');
update_option('show_avatars', 0);
update_option('permalink_structure', '');
foreach (['Oscar Berg' => 'editor', 'Mei Lin' => 'author', 'Tariq Khan' => 'author', 'Ruth Adler' => 'subscriber'] as $name => $role) {
    [$first, $last] = explode(' ', $name);
    $login = strtolower($first);
    wp_insert_user(['user_login' => $login, 'user_pass' => 'Kitchen-2024', 'user_email' => "$login@example.org",
        'first_name' => $first, 'last_name' => $last, 'role' => $role]);
}
$posts = [
    ['Sourdough for beginners', 'Baking', 'publish', 'Joan', 'Mine came out flat. What did I do wrong?'],
    ['Five winter soups', 'Soups', 'publish', 'Pete', 'The leek one is a favourite here.'],
    ['Rye bread with seeds', 'Baking', 'draft', '', ''],
    ['How to sharpen a knife', 'Tools', 'publish', 'Anika', 'Which stone do you use?'],
    ['Pickled red onions', 'Preserves', 'pending', '', ''],
    ['Bread pudding from leftovers', 'Baking', 'publish', 'Luis', 'Can I freeze it?'],
];
foreach ($posts as $at => [$title, $category, $status, $reader, $comment]) {
    $id = wp_insert_post(['post_title' => $title, 'post_status' => $status, 'post_author' => 1 + $at % 4,
        'post_content' => '<!-- wp:paragraph --><p>Take your time, and taste as you go.</p><!-- /wp:paragraph -->',
        'post_category' => [wp_create_category($category)], 'tags_input' => [$at % 2 ? 'quick' : 'weekend']]);
    if ($reader) {
        wp_insert_comment(['comment_post_ID' => $id, 'comment_author' => $reader, 'comment_content' => $comment,
            'comment_author_email' => strtolower($reader) . '@example.org', 'comment_approved' => $at % 3 ? 1 : 0]);
    }
}
