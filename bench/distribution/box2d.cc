// Drops a ball on a pyramid of boxes.
#include "box2d/box2d.h"
#include "workload.h"

static b2Body *add (b2World &world, b2BodyType type, const b2Shape &shape, float x, float y)
{
  b2BodyDef definition;
  definition.type = type;
  definition.position.Set (x, y);
  b2Body *body = world.CreateBody (&definition);
  body->CreateFixture (&shape, 1);
  return body;
}

void workload (const unsigned char *, size_t)
{
  enum { ROWS = 5 };
  b2World world (b2Vec2 (0, -10));
  b2EdgeShape ground;
  b2PolygonShape box;
  b2CircleShape ball;
  ground.SetTwoSided (b2Vec2 (-40, 0), b2Vec2 (40, 0));
  box.SetAsBox (0.5f, 0.5f);
  ball.m_radius = 0.5f;
  add (world, b2_staticBody, ground, 0, 0);
  for (int row = 0; row < ROWS; row++)
    for (int column = row; column < ROWS; column++)
      add (world, b2_dynamicBody, box, 1.125f * (column - 0.5f * row), 0.52f + 1.02f * row);
  add (world, b2_dynamicBody, ball, 2.3f, ROWS + 0.7f);
  for (int step = 0; step < 15; step++)
    world.Step (1 / 60.0f, 8, 3);
  // Rounded, since GCC and clang fuse different multiplications and additions.
  for (const b2Body *body = world.GetBodyList (); body; body = body->GetNext ())
    checksum_number (lroundf (100 * body->GetPosition ().y));
}
